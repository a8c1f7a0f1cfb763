namespace detail {

/** When a function that C has been given is destroyed. */
enum class Lasts { for_the_call, until_called, until_destroyed };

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
        /** The first exception of one that lasts for the call. The API may call it from several threads. */
        std::atomic<bool> has_thrown{false};
        std::exception_ptr exception{};
    };

public:
    /** An empty function is passed as null. */
    Closure(Function function, Lasts lasts)
        : state_(function ? new State{std::move(function), lasts} : nullptr), lasts_(lasts) {}
    Closure(const Closure &) = delete;
    Closure &operator=(const Closure &) = delete;

    ~Closure() {
        if (lasts_ == Lasts::for_the_call) {
            destroy(state_);
        }
    }

    Pointer data() const noexcept { return {state_}; }

    template <class Callback> Callback or_null(Callback callback) const noexcept {
        return state_ ? callback : nullptr;
    }

    /** Gives the caller what a function that lasts for the call has thrown. */
    void rethrow() const {
        if (state_ && state_->exception) {
            std::rethrow_exception(state_->exception);
        }
    }

    static void destroy(const volatile void *data) noexcept { delete static_cast<State *>(c(data)); }

    /** What the C callback does: it gives the function to `invoke`. If that throws, the result is zero. */
    template <class Invoke> static auto call(const char *callback, const volatile void *data, Invoke invoke) noexcept {
        using Result = std::invoke_result_t<Invoke, Function &>;
        struct Called {
            State *last;
            ~Called() { destroy(last); }
        };
        State *state = c(data);
        const Called called{state->lasts == Lasts::until_called ? state : nullptr};
        try {
            if (!state->has_thrown) {
                return invoke(state->function);
            }
        } catch (...) {
            if (state->lasts != Lasts::for_the_call) {
                report_exception(callback);
            } else if (!state->has_thrown.exchange(true)) {
                state->exception = std::current_exception();
            }
        }
        return Result();
    }

private:
    State *state_;
    Lasts lasts_;
};

} // namespace detail
