namespace detail {

template <class T, std::size_t size> using Array = T[size];
template <class T> using OpenArray = T[];

/** Stands for whichever pointer the C header declares. What it points to has the same layout on both sides. */
struct Pointer {
    const volatile void *address;

    template <class T> operator T *() const noexcept { return reinterpret_cast<T *>(const_cast<void *>(address)); }
};

/** Stands for whichever enum or integer the C header declares. */
template <class Integer> struct Number {
    Integer value;

    template <class T> operator T() const noexcept { return static_cast<T>(value); }
};

/** An argument as C takes it. */
inline Pointer c(const volatile void *address) noexcept { return {address}; }
inline Pointer c(Text text) noexcept { return {text.c_str()}; }

template <class Function, class = std::enable_if_t<std::is_function_v<Function>>>
Pointer c(Function *function) noexcept {
    return {reinterpret_cast<void *>(function)};
}

template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
Number<std::underlying_type_t<Enum>> c(Enum value) noexcept {
    return {bits(value)};
}

template <class Integer> Number<Integer> number(Integer value) noexcept { return {value}; }

template <class H> Pointer handle_or_null(Optional<H> handle) noexcept {
    return {handle.get() ? handle.get()->raw() : nullptr};
}

/** An array that may not be null, even if it is empty. */
template <class View> Pointer items(const View &view) noexcept {
    static constexpr std::max_align_t none{};
    return view.size() == 0 ? Pointer{&none} : Pointer{view.data()};
}

template <class View> Pointer items_or_null(const View &view) noexcept {
    return view.size() == 0 ? Pointer{nullptr} : Pointer{view.data()};
}

/** A copy of an array of `T`, followed by the zeros that end it. Only each `stride`th item is tested for that. */
template <class T> class Ended {
public:
    template <class View>
    Ended(const View &view, std::size_t stride)
        : size_(view.size()), words_((size_ + stride) * sizeof(T) / sizeof(std::uintmax_t) + 1) {
        std::memcpy(words_.data(), items(view), size_ * sizeof(T));
    }

    const void *data() const noexcept { return words_.data(); }
    std::size_t size() const noexcept { return size_; }

private:
    std::size_t size_;
    std::vector<std::uintmax_t> words_;
};

/** A copy of `size` bytes and a NUL, which the API frees with `free_copy`. Null stays null. */
inline Pointer copy_for_api(const volatile void *bytes, std::size_t size) {
    if (!bytes) {
        return {nullptr};
    }
    char *copy = new char[size + 1];
    std::memcpy(copy, c(bytes), size);
    copy[size] = '\0';
    return {copy};
}

inline void free_copy(const volatile void *copy) noexcept { delete[] static_cast<const volatile char *>(copy); }

/** Stands for `destroy`, as a callback that takes whichever pointer the C header declares. */
template <void (*destroy)(const volatile void *) noexcept> struct Destructor {
    template <class T> using Callback = void (*)(T *);

    template <class T> operator Callback<T>() const noexcept {
        return [](T *pointer) { destroy(pointer); };
    }
};

/** The first handle, which tells whose the call is. */
template <class H> const void *first(Handles<H> handles) noexcept {
    const void *raw = nullptr;
    if (handles.size() > 0) {
        std::memcpy(&raw, handles.data(), sizeof raw);
    }
    return raw;
}

/** One of the arrays that share a count. */
struct Length {
    const char *array;
    std::size_t size;
    /** When empty it is null, so the count does not apply to it. */
    bool is_optional = false;
};

inline constexpr bool or_none = true;

[[noreturn]] inline void refuse(const char *function, Length length, const std::string &complaint) {
    const std::string array = length.array;
    throw Error(invalid_size, function, "`" + array + "` has " + std::to_string(length.size) + " items, " + complaint);
}

template <class Count> constexpr bool holds(Count count, std::size_t size) noexcept {
    return (count > 0 || size == 0) && static_cast<std::uintmax_t>(count) == size;
}

/** The count of one array. */
template <class Count> Count count(const char *function, const char *array, std::size_t size) {
    if (!holds(static_cast<Count>(size), size)) {
        refuse(function, {array, size}, "more than its count can hold");
    }
    return static_cast<Count>(size);
}

/** The count that `arrays` share. */
template <class Count> Count count(const char *function, std::initializer_list<Length> arrays) {
    const Length *first = nullptr;
    for (const Length &each : arrays) {
        if (each.is_optional && each.size == 0) {
            continue;
        }
        if (!first) {
            first = &each;
        } else if (each.size != first->size) {
            refuse(function, each, "but shares its count with `" + std::string(first->array) + "`, which has " +
                                       std::to_string(first->size));
        }
    }
    return first ? count<Count>(function, first->array, first->size) : 0;
}

/** Holds each of the optional `arrays` that is not empty to the count that the caller gives. */
template <class Count>
void check_count(const char *function, const char *name, Count count, std::initializer_list<Length> arrays) {
    for (const Length &each : arrays) {
        if (each.size != 0 && !holds(count, each.size)) {
            refuse(function, each, "but `" + std::string(name) + "` is " + std::to_string(count));
        }
    }
}

} // namespace detail
