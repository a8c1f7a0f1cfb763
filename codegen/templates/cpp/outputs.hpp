namespace detail {

/**
 * How the API writes a `T`, and how that becomes the caller's. `adopt` is for a value that comes with a
 * reference, and `share` for one that does not.
 */
template <class T, class = void> struct Received {
    using Raw = T;
    static T adopt(const Raw &raw) { return raw; }
    static T share(const Raw &raw) { return raw; }
};

template <> struct Received<bool> {
    using Raw = unsigned char;
    static bool adopt(Raw raw) { return raw != 0; }
    static bool share(Raw raw) { return raw != 0; }
};

template <> struct Received<std::string> {
    using Raw = const char *;
    static std::string adopt(Raw raw) { return raw ? raw : ""; }
    static std::string share(Raw raw) { return adopt(raw); }
};

template <class H> struct Received<H, std::enable_if_t<is_handle<H>>> {
    using Raw = typename H::Raw;
    static H adopt(Raw raw) { return H::adopt(raw); }
    static H share(Raw raw) { return *H::borrow(raw); }
};

template <class H> struct Received<Borrowed<H>> {
    using Raw = typename H::Raw;
    static Borrowed<H> adopt(Raw raw) { return H::borrow(raw); }
    static Borrowed<H> share(Raw raw) { return H::borrow(raw); }
};

/** A place for the API to write one `T`. */
template <class T> class Output {
public:
    template <class Raw> operator Raw *() noexcept { return c(&raw_); }

    /** The place, or null if the caller does without the value. */
    Pointer if_wanted(const T *wanted) noexcept { return {wanted ? &raw_ : nullptr}; }

    T adopt() const { return Received<T>::adopt(raw_); }
    T share() const { return Received<T>::share(raw_); }

private:
    typename Received<T>::Raw raw_{};
};

/** Places for the API to write some `T`. Those for handles that it leaves null are passed over. */
template <class T> class Outputs {
    using Raw = typename Received<T>::Raw;

public:
    static constexpr std::size_t item_size = sizeof(Raw);

    template <class Count> explicit Outputs(Count count) : raw_(count > 0 ? static_cast<std::size_t>(count) : 0) {}

    template <class Item> operator Item *() noexcept { return items(raw_); }

    void keep_first(std::size_t count) { raw_.resize(count); }

    std::vector<T> adopt() { return take([](const Raw &raw) { return Received<T>::adopt(raw); }); }
    std::vector<T> share() { return take([](const Raw &raw) { return Received<T>::share(raw); }); }

private:
    template <class Take> std::vector<T> take([[maybe_unused]] Take take_one) {
        if constexpr (std::is_same_v<T, Raw>) {
            return std::move(raw_);
        } else {
            std::vector<T> all;
            all.reserve(raw_.size());
            for (const Raw &raw : raw_) {
                if (raw || std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
                    all.push_back(take_one(raw));
                }
            }
            return all;
        }
    }

    std::vector<Raw> raw_;
};

/** What one call of a listing or a query is given. Such a call, `fetch` below, returns the total. */
struct Room {
    /** Null if only the total is wanted. */
    void *items;
    std::size_t size;
    bool wants_total;

    template <class Count> Count size_as(const char *function) const {
        if (!holds(static_cast<Count>(size), size)) {
            throw Error(internal, function, "it has more to give than can be asked for");
        }
        return static_cast<Count>(size);
    }
};

template <class Count> constexpr std::size_t as_size(Count count) noexcept {
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

template <class Fetch> std::size_t total(const Fetch &fetch) { return fetch(Room{nullptr, 0, true}); }

/** All the items, of which each counts as `unit`. Another thread may change them between two calls. */
template <class T, class Fetch> Outputs<T> values(const Fetch &fetch, std::size_t unit = 1) {
    std::size_t size = total(fetch);
    while (size > 0) {
        Outputs<T> places((size + unit - 1) / unit);
        std::size_t now = 0;
        try {
            now = fetch(Room{places, size, true});
        } catch (const Error &error) {
            now = error.code() == invalid_size ? total(fetch) : 0;
            if (now <= size) {
                throw;
            }
        }
        if (now <= size) {
            places.keep_first(now / unit);
            return places;
        }
        size = now;
    }
    return Outputs<T>(0);
}

/** Fetched only once, since each may hold a reference, and without the total, which some loaders refuse. */
template <class T, class Fetch> Outputs<T> handles(const Fetch &fetch) {
    const std::size_t size = total(fetch);
    Outputs<T> places(size);
    if (size > 0) {
        fetch(Room{places, size, false});
    }
    return places;
}

template <class T, class Fetch> T answer(const Fetch &fetch) {
    Output<T> place;
    fetch(Room{place, Outputs<T>::item_size, false});
    return place.share();
}

template <class T, class Fetch> std::vector<T> answers(const Fetch &fetch) {
    return values<T>(fetch, Outputs<T>::item_size).share();
}

/** The text in an array, which has no NUL if it is full. */
inline std::string text_in(const volatile void *array, std::size_t size) {
    const std::string_view all(static_cast<const char *>(c(array)), size);
    return std::string(all.substr(0, all.find('\0')));
}

template <class Fetch> std::string text(const Fetch &fetch) {
    const std::vector<char> characters = answers<char>(fetch);
    return text_in(characters.data(), characters.size());
}

} // namespace detail
