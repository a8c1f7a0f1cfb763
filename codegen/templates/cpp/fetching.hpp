namespace detail {

/** What one call of a listing or a query is given. Such a call, `fetch` below, returns the total. */
struct Room {
    /** Null if only the total is wanted. */
    void *items;
    std::size_t size;
    bool wants_total;
    /** Set by a call that succeeds with some other code than the usual one, which may mean that there is more. */
    mutable bool may_have_more = false;

    template <class Count> Count size_as(const char *function) const {
        if (!holds(static_cast<Count>(size), size)) {
            throw Error(internal, function, "it has more to give than can be asked for");
        }
        return static_cast<Count>(size);
    }
};

template <class Fetch> std::size_t total(const Fetch &fetch) { return fetch(Room{nullptr, 0, true}); }

/** All the items, of which each counts as `unit`. Another thread may change them between two calls. */
template <class T, class Fetch> Outputs<T> values(const Fetch &fetch, std::size_t unit = 1) {
    std::size_t size = total(fetch);
    while (size > 0) {
        Outputs<T> places((size + unit - 1) / unit);
        std::size_t now = 0;
        try {
            const Room room{places, size, true};
            now = fetch(room);
            if (const std::size_t latest = room.may_have_more ? total(fetch) : 0; latest > size) {
                now = latest;
            }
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

template <class T, class Fetch> auto answer(const Fetch &fetch) {
    Output<T> place;
    fetch(Room{place, Outputs<T>::item_size, false});
    return place.share();
}

template <class T, class Fetch> auto answers(const Fetch &fetch) {
    return values<T>(fetch, Outputs<T>::item_size).share();
}

template <class Fetch> std::string text(const Fetch &fetch) { return values<char>(fetch).text(); }

} // namespace detail
