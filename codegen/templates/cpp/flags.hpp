namespace detail {

template <class Enum> inline constexpr bool is_flags = false;

template <class Enum> using IfFlags = std::enable_if_t<is_flags<Enum>, Enum>;

template <class Enum> constexpr auto bits(Enum value) noexcept {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

} // namespace detail

template <class Flags> constexpr detail::IfFlags<Flags> operator|(Flags left, Flags right) noexcept {
    return static_cast<Flags>(detail::bits(left) | detail::bits(right));
}

template <class Flags> constexpr detail::IfFlags<Flags> operator&(Flags left, Flags right) noexcept {
    return static_cast<Flags>(detail::bits(left) & detail::bits(right));
}

template <class Flags> constexpr detail::IfFlags<Flags> operator^(Flags left, Flags right) noexcept {
    return static_cast<Flags>(detail::bits(left) ^ detail::bits(right));
}

template <class Flags> constexpr detail::IfFlags<Flags> operator~(Flags flags) noexcept {
    return static_cast<Flags>(~detail::bits(flags));
}

template <class Flags> constexpr detail::IfFlags<Flags> &operator|=(Flags &left, Flags right) noexcept {
    return left = left | right;
}

template <class Flags> constexpr detail::IfFlags<Flags> &operator&=(Flags &left, Flags right) noexcept {
    return left = left & right;
}

template <class Flags> constexpr detail::IfFlags<Flags> &operator^=(Flags &left, Flags right) noexcept {
    return left = left ^ right;
}

/** Whether any of `wanted` is set in `flags`. */
template <class Flags, class = detail::IfFlags<Flags>> constexpr bool has(Flags flags, Flags wanted) noexcept {
    return (flags & wanted) != Flags{};
}
