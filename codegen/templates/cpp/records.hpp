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

/** The value of a field that C holds as an array or a struct. */
template <class T> T load(const volatile void *field) noexcept {
    T value;
    std::memcpy(static_cast<void *>(&value), c(field), sizeof value);
    return value;
}

template <class T> void store(const volatile void *field, const T &value) noexcept {
    std::memcpy(c(field), &value, sizeof value);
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
