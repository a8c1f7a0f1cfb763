namespace detail {

/** The type of the items of an array, a `std::vector` or the like. */
template <class Container> using ItemOf = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

template <class Container, class T> using IfHolds = std::enable_if_t<std::is_same_v<const ItemOf<Container>, const T>>;

} // namespace detail

/** A view of items that lie in a row: an array, a `std::vector`, a list in braces, or a pointer and a count. */
template <class T> class Span {
public:
    constexpr Span() noexcept = default;
    constexpr Span(T *data, std::size_t size) noexcept : data_(data), size_(size) {}

    /** The items last until the end of the statement. */
    constexpr Span(std::initializer_list<std::remove_const_t<T>> items) noexcept
        : Span(std::data(items), items.size()) {}

    template <class Container, class = detail::IfHolds<Container, T>>
    constexpr Span(Container &&items) noexcept : Span(std::data(items), std::size(items)) {}

    constexpr T *data() const noexcept { return data_; }
    constexpr std::size_t size() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr T *begin() const noexcept { return data_; }
    constexpr T *end() const noexcept { return data_ + size_; }
    constexpr T &operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/** A view of handles that takes no references: one handle, a list in braces, or a container of ours or of C's. */
template <class H> class Handles {
    template <class Item>
    static constexpr bool is_alike = std::is_same_v<Item, H> || std::is_same_v<Item, Borrowed<H>> ||
                                     std::is_same_v<Item, typename detail::Life<H>::Raw>;

public:
    Handles() noexcept = default;
    Handles(std::initializer_list<Borrowed<H>> handles) noexcept : Handles(std::data(handles), handles.size()) {}

    template <class Item, class = std::enable_if_t<is_alike<Item>>>
    Handles(const Item *data, std::size_t size) noexcept : data_(data), size_(size) {}

    template <class Item, std::enable_if_t<is_alike<Item>, int> = 0>
    Handles(const Item &handle) noexcept : Handles(&handle, 1) {}

    template <class Container, class = std::enable_if_t<is_alike<std::remove_const_t<detail::ItemOf<const Container>>>>>
    Handles(const Container &handles) noexcept : Handles(std::data(handles), std::size(handles)) {}

    const void *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }

private:
    const void *data_ = nullptr;
    std::size_t size_ = 0;
};

/** A view of memory as bytes: a container of plain values, a pointer and a size, or `Bytes::of(value)`. */
class Bytes {
public:
    Bytes() noexcept = default;
    Bytes(const void *data, std::size_t size) noexcept : data_(data), size_(size) {}

    template <class Container, class Item = detail::ItemOf<const Container>>
    Bytes(const Container &items) noexcept : Bytes(std::data(items), std::size(items) * sizeof(Item)) {
        static_assert(std::is_trivially_copyable_v<Item>, "these items are more than their bytes");
    }

    /** The bytes of one value. Those of a handle are C's handle. */
    template <class T> static Bytes of(const T &value) noexcept {
        static_assert(std::is_trivially_copyable_v<T> || detail::is_handle<T>, "this value is more than its bytes");
        return Bytes(&value, sizeof value);
    }

    const void *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }

private:
    const void *data_ = nullptr;
    std::size_t size_ = 0;
};

/** A view of several arrays, each with its own length: a list in braces, or a container of containers. */
template <class T> class Spans {
public:
    Spans() noexcept = default;
    Spans(std::initializer_list<Span<T>> arrays) { add(arrays); }

    template <class Container, class = detail::IfHolds<detail::ItemOf<const Container>, T>>
    Spans(const Container &arrays) {
        add(arrays);
    }

    const void *data() const noexcept { return starts_.data(); }
    std::size_t size() const noexcept { return starts_.size(); }
    Span<const std::size_t> lengths() const noexcept { return lengths_; }

private:
    template <class Container> void add(const Container &arrays) {
        for (const auto &array : arrays) {
            starts_.push_back(std::data(array));
            lengths_.push_back(std::size(array));
        }
    }

    std::vector<T *> starts_;
    std::vector<std::size_t> lengths_;
};

/** A view of text that is ended by a NUL, or null. */
class Text {
public:
    constexpr Text() noexcept = default;
    constexpr Text(const char *text) noexcept : text_(text) {}
    Text(const std::string &text) noexcept : text_(text.c_str()) {}

    constexpr const char *c_str() const noexcept { return text_; }
    std::size_t size() const noexcept { return text_ ? std::strlen(text_) : 0; }

private:
    const char *text_ = nullptr;
};

/** A view of several texts: a list in braces, or a container of `std::string` or `const char *`. */
class Texts {
public:
    Texts() : starts_(1) {}
    Texts(std::initializer_list<Text> texts) { add(texts); }

    template <class Container, class = std::enable_if_t<std::is_convertible_v<detail::ItemOf<const Container>, Text>>>
    Texts(const Container &texts) {
        add(texts);
    }

    /** A null follows the last. */
    const void *data() const noexcept { return starts_.data(); }
    std::size_t size() const noexcept { return lengths_.size(); }
    Span<const std::size_t> lengths() const noexcept { return lengths_; }

private:
    template <class Container> void add(const Container &texts) {
        for (const Text text : texts) {
            starts_.push_back(text.c_str());
            lengths_.push_back(text.size());
        }
        starts_.push_back(nullptr);
    }

    std::vector<const char *> starts_;
    std::vector<std::size_t> lengths_;
};

/** A view of one value that may be left out, with `{}` or `nullptr`. */
template <class T> class Optional {
public:
    constexpr Optional() noexcept = default;
    constexpr Optional(std::nullptr_t) noexcept {}
    constexpr Optional(const T &value) noexcept : value_(&value) {}

    template <class Same, class = std::enable_if_t<std::is_same_v<Same, T>>>
    constexpr Optional(const Same *value) noexcept : value_(value) {}

    template <class Same, class = std::enable_if_t<std::is_same_v<Same, T>>>
    Optional(const Borrowed<Same> &handle) noexcept : value_(&*handle) {}

    constexpr const T *get() const noexcept { return value_; }

private:
    const T *value_ = nullptr;
};

/** A view that a struct goes on pointing to. It refuses a temporary, which would be gone before the struct is used. */
template <class View> class Kept : public View {
    template <class T>
    static constexpr bool lasts = std::is_lvalue_reference_v<T> || std::is_pointer_v<T> ||
                                  std::is_null_pointer_v<T> || std::is_same_v<T, View>;

public:
    Kept() noexcept = default;

    template <class T, class = std::enable_if_t<lasts<T> && std::is_convertible_v<T, View>>>
    Kept(T &&viewed) noexcept : View(std::forward<T>(viewed)) {}

    template <class T> Kept(T *data, std::size_t size) noexcept : View(data, size) {}
};
