inline const char *c_name(Code value) noexcept;

/** An enumerator's name in C, or its number if the spec has no name for it. */
template <class Enum, class = decltype(c_name(Enum{}))> std::string to_string(Enum value) {
    const char *name = c_name(value);
    return name ? name : std::to_string(static_cast<std::underlying_type_t<Enum>>(value));
}

/** A call that failed. `what()` has the function, the code and the message. */
class Error : public std::runtime_error {
public:
    /** `function` must last as long as the error does. */
    Error(Code code, const char *function, const std::string &message)
        : Error(code, function, std::string(function) + " failed with " + to_string(code), message) {}

    Code code() const noexcept { return code_; }

    /** The function that failed, as C names it. */
    const char *function() const noexcept { return function_; }

    /** What the implementation said, or else what the spec says of the code. It may be empty. */
    const char *message() const noexcept { return what() + message_start_; }

private:
    Error(Code code, const char *function, const std::string &head, const std::string &message)
        : std::runtime_error(message.empty() ? head : head + ": " + message), code_(code), function_(function),
          message_start_(head.size() + (message.empty() ? 0 : 2)) {}

    Code code_;
    const char *function_;
    std::size_t message_start_;
};

namespace detail {

/** What the spec says of `code`. */
inline const char *description(Code code) noexcept;

/** What the implementation says of a call that has just failed. `subject` is a handle that it was given, or null. */
inline std::string last_error(Code code, const char *function, const void *subject);

/** Without a `message`, the error has the spec's. */
template <class RawCode> [[noreturn]] void fail(RawCode raw, const char *function, std::string_view message = {}) {
    const auto code = static_cast<Code>(raw);
    throw Error(code, function, std::string(message.empty() ? description(code) : message));
}

[[noreturn]] inline void fail_with_last_error(Code code, const char *function, const void *subject) {
    fail(code, function, last_error(code, function, subject));
}

template <class RawCode> void check(RawCode raw, const char *function, const void *subject = nullptr) {
    if (!is_success(static_cast<Code>(raw))) {
        fail_with_last_error(static_cast<Code>(raw), function, subject);
    }
}

inline bool is_one_of(Code code, std::initializer_list<Code> codes) noexcept {
    for (const Code each : codes) {
        if (each == code) {
            return true;
        }
    }
    return false;
}

/** `others` are the codes that mean success for this function alone. */
template <class RawCode> bool has_failed(RawCode raw, std::initializer_list<Code> others = {}) noexcept {
    return !is_success(static_cast<Code>(raw)) && !is_one_of(static_cast<Code>(raw), others);
}

/** Each handle starts with a pointer to its adapter's table. */
inline bool has_same_adapter(const void *one, const void *other) noexcept {
    return std::memcmp(one, other, sizeof(void *)) == 0;
}

/** A message starts with the function that it is about, which is an earlier one if this one left none. */
inline std::string own_part(const char *text, std::string_view function, std::string_view prefix) {
    const std::string_view message = text ? text : "";
    const std::size_t end = message.find(": ");
    const std::string_view about = message.substr(0, end);
    if (end == message.npos || about.find(' ') != about.npos) {
        return std::string(message);
    }
    if (about == function) {
        return std::string(message.substr(end + 2));
    }
    return std::string(about.substr(0, prefix.size()) == prefix ? "" : message);
}

} // namespace detail
