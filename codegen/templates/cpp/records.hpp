namespace detail {

/** A struct. It has the layout of C's, so that an array of one is an array of the other. */
template <class Raw> class Record {
public:
    /** Unlike braces, this also clears the longer members of a union. */
    Record() noexcept { std::memset(static_cast<void *>(&raw_), 0, sizeof raw_); }
    Record(const Raw &raw) noexcept : raw_(raw) {}

    /** The struct as C has it. */
    Raw &raw() noexcept { return raw_; }
    const Raw &raw() const noexcept { return raw_; }

private:
    Raw raw_{};
};

/** The place of a field that has no name in C++. */
inline const volatile void *field_at(const volatile void *record, std::size_t offset) noexcept {
    return static_cast<const volatile char *>(record) + offset;
}

template <class T> T &field(const volatile void *place) noexcept { return *static_cast<T *>(c(place)); }

template <class T> void store(const volatile void *field, const T &value) noexcept {
    std::memcpy(c(field), &value, sizeof value);
}

/** Sets a field that C declares `const`. */
template <class Field, class T> void overwrite(const volatile void *field, const T &value) noexcept {
    const Field converted = value;
    store(field, converted);
}

/** Refuses a value that a bit-field would cut short. */
template <class T> void check_width(const char *record, const char *name, T value, int width, bool is_signed) {
    if constexpr (std::is_enum_v<T>) {
        check_width(record, name, bits(value), width, is_signed);
    } else {
        const auto all = static_cast<std::uintmax_t>(value);
        const auto magnitude = is_signed && static_cast<std::intmax_t>(value) < 0 ? ~all : all;
        const int room = width - is_signed;
        if (room < 64 && magnitude >> room != 0) {
            const std::string what = "`" + std::string(name) + "` is " + std::to_string(value);
            throw Error(invalid_size, record, what + ", which does not fit in " + std::to_string(width) + " bits");
        }
    }
}

/** Puts `text` and a NUL in an array that has room for `size` characters. */
inline void store_text(const char *record, const char *name, const volatile void *field, std::size_t size,
                       std::string_view text) {
    if (text.size() >= size) {
        refuse(record, {name, text.size()}, "but with its NUL it must fit in " + std::to_string(size));
    }
    std::memset(c(field), 0, size);
    text.copy(c(field), text.size());
}

} // namespace detail
