template <class H> class Borrowed;

namespace detail {

/** The C type of the handle `H`, and the functions that retain and release it. */
template <class H> struct Life;

/** A handle that is never released, and what the others have in common. It has the layout of C's. */
template <class H> class Handle {
public:
    using Raw = typename Life<H>::Raw;

    /** A null handle. */
    Handle() noexcept = default;
    Handle(std::nullptr_t) noexcept {}

    /** Takes over `raw`, with the caller's reference to it. */
    static H adopt(Raw raw) noexcept {
        H handle;
        static_cast<Handle &>(handle).raw_ = raw;
        return handle;
    }

    /** A view of `raw`, which stays the caller's. */
    static Borrowed<H> borrow(Raw raw) noexcept { return Borrowed<H>(raw); }

    /** The handle as C has it. This object keeps its reference. */
    Raw raw() const noexcept { return raw_; }

    /** The handle as C has it, with this object's reference. This object becomes null. */
    [[nodiscard]] Raw release() noexcept { return std::exchange(raw_, nullptr); }

    explicit operator bool() const noexcept { return raw_ != nullptr; }

    friend bool operator==(const H &left, const H &right) noexcept { return left.raw() == right.raw(); }
    friend bool operator!=(const H &left, const H &right) noexcept { return left.raw() != right.raw(); }
    friend bool operator<(const H &left, const H &right) noexcept { return std::less<>()(left.raw(), right.raw()); }

protected:
    Raw raw_ = nullptr;
};

/** A handle that has one owner. */
template <class H> class UniqueHandle : public Handle<H> {
public:
    UniqueHandle() noexcept = default;
    UniqueHandle(std::nullptr_t) noexcept {}
    UniqueHandle(UniqueHandle &&other) noexcept { this->raw_ = other.release(); }

    UniqueHandle &operator=(UniqueHandle &&other) noexcept {
        UniqueHandle taken(std::move(other));
        std::swap(this->raw_, taken.raw_);
        return *this;
    }

    /** Nobody can be told of a failure here. */
    ~UniqueHandle() {
        if (this->raw_) {
            Life<H>::release(this->raw_);
        }
    }
};

/** A handle whose copies each hold a reference. */
template <class H> class SharedHandle : public UniqueHandle<H> {
public:
    SharedHandle() noexcept = default;
    SharedHandle(std::nullptr_t) noexcept {}
    SharedHandle(SharedHandle &&) noexcept = default;
    SharedHandle &operator=(SharedHandle &&) noexcept = default;

    /** Throws if another reference is refused. */
    SharedHandle(const SharedHandle &other) : UniqueHandle<H>() {
        if (other.raw_) {
            Life<H>::retain(other.raw_);
            this->raw_ = other.raw_;
        }
    }

    SharedHandle &operator=(const SharedHandle &other) { return *this = SharedHandle(other); }
};

template <class T> inline constexpr bool is_handle = std::is_base_of_v<Handle<T>, T>;

struct Hash {
    template <class H> std::size_t operator()(const H &handle) const noexcept {
        return std::hash<const void *>()(handle.raw());
    }
};

} // namespace detail

/** A handle that something else owns. It can be passed for a `const H &`, and `->` gives the methods. */
template <class H> class Borrowed {
public:
    Borrowed() noexcept = default;
    explicit Borrowed(typename H::Raw raw) noexcept : handle_(H::adopt(raw)) {}
    Borrowed(const H &owner) noexcept : Borrowed(owner.raw()) {}
    Borrowed(const Borrowed &other) noexcept : Borrowed(other.raw()) {}

    Borrowed &operator=(const Borrowed &other) noexcept {
        const auto raw = other.raw();
        static_cast<void>(handle_.release());
        handle_ = H::adopt(raw);
        return *this;
    }

    ~Borrowed() { static_cast<void>(handle_.release()); }

    typename H::Raw raw() const noexcept { return handle_.raw(); }
    explicit operator bool() const noexcept { return static_cast<bool>(handle_); }
    operator const H &() const noexcept { return handle_; }
    const H &operator*() const noexcept { return handle_; }
    const H *operator->() const noexcept { return &handle_; }

private:
    H handle_;
};
