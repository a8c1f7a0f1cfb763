// What the tests of the C++ wrapper share.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline void expect(bool holds, const char *condition, int line) {
  if (!holds) {
    std::fprintf(stderr, "line %d: %s does not hold\n", line, condition);
    std::abort();
  }
}

// What `call` throws.
template <class Error, class Call> Error thrown_by(Call call) {
  try {
    call();
  } catch (const Error &error) {
    return error;
  }
  std::fprintf(stderr, "nothing was thrown\n");
  std::abort();
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }
