// Compiled over the generated header, and over the library's own.

#include <expect.hpp>
#include <odd.hpp>

using namespace odd_cpp;

static_assert(data == 2 && Text == 0, "the macros are back");

static int first_of(int count, ...) {
  va_list numbers;
  va_start(numbers, count);
  const int first = first_number(numbers);
  va_end(numbers);
  return first;
}

int main() {
  const Table table = Table::new_();
  EXPECT(table.name() == "oak" && table.each([](std::string_view text) { return int(text.size()); }) == 3);
  EXPECT(first_of(2, 7, 8) == 7);

  const Shape shape = Shape::flat(6);
  EXPECT(shape.kind() == ShapeKind::flat && shape.raw().kind == ODD_FLAT && shape.raw().sides == 6);

  const Frame frame(1, 2, Pair(3, 4), Corner(5), 31);
  EXPECT(frame.raw().version == 2 && frame.raw().high == 4 && frame.raw().corner.x == 5 && frame.raw().level == 31);
  EXPECT(frame.version() == 2 && frame.pair().low() == 3 && frame.corner().x() == 5 && frame.level() == 31);

  Packet packet;
  packet.length = 9;
  EXPECT(packet_length(packet) == 9);
  std::puts("all hold");
}
