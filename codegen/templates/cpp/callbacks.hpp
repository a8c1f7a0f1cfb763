namespace detail {

/** When a function that C has been given is destroyed. */
enum class Lasts { for_good, until_called };

/** An exception cannot cross C, and here there is no caller to give it to. */
inline void report_exception(const char *callback) noexcept {
    try {
        throw;
    } catch (const std::exception &exception) {
        std::fprintf(stderr, "a callback of type %s threw: %s\n", callback, exception.what());
    } catch (...) {
        std::fprintf(stderr, "a callback of type %s threw\n", callback);
    }
}

/** A `std::function`, as the user data of a C callback. */
template <class Function> class Closure {
    struct State {
        Function function;
        Lasts lasts;
    };

public:
    /** An empty function is passed as null. */
    Closure(Function function, Lasts lasts) : state_(function ? new State{std::move(function), lasts} : nullptr) {}
    Closure(const Closure &) = delete;
    Closure &operator=(const Closure &) = delete;

    Pointer data() const noexcept { return {state_}; }

    template <class Callback> Callback or_null(Callback callback) const noexcept {
        return state_ ? callback : nullptr;
    }

    /** What the C callback does. If the function throws, the result is zero. */
    template <class... Args> static auto call(const char *callback, const volatile void *data, Args &&...args) noexcept {
        using Result = typename Function::result_type;
        struct Called {
            State *state;
            bool is_last;
            ~Called() {
                if (is_last) {
                    delete state;
                }
            }
        };
        State *state = c(data);
        const Called called{state, state->lasts == Lasts::until_called};
        try {
            return state->function(std::forward<Args>(args)...);
        } catch (...) {
            report_exception(callback);
            return Result();
        }
    }

private:
    State *state_;
};

/** Null is empty. */
inline std::string_view view(const volatile void *text) noexcept {
    const char *start = c(text);
    return start ? start : "";
}

} // namespace detail
