// Fills a table, reads it back in an order of its own, and shows a failure.
#include <iostream>
#include <sqlite3.hpp>
#include <utility>

namespace sqlite = sqlite3_cpp;

constexpr std::pair<const char *, int> planets[] = {{"Mercury", 0}, {"Earth", 1}, {"Mars", 2}};

int main() try {
  const auto db = sqlite::Db::open(":memory:");
  db.exec("CREATE TABLE planet (name TEXT UNIQUE, moons INTEGER)");

  const auto insert = db.prepare("INSERT INTO planet VALUES (?, ?)");
  for (const auto &[name, moons] : planets) {
    insert.bind_text(1, name);
    insert.bind_int64(2, moons);
    insert.step();
    insert.reset();
  }

  const auto by_length = [](auto left, auto right) { return int(left.size()) - int(right.size()); };
  db.create_collation("by_length", sqlite::Encoding::utf8, by_length);
  const auto select = db.prepare("SELECT name, moons FROM planet ORDER BY name COLLATE by_length");
  while (select.step() == sqlite::Code::row) {
    std::cout << select.column_text(0).value_or("") << " has " << select.column_int64(1) << '\n';
  }

  // The statement still has the last planet's values.
  try {
    insert.step();
  } catch (const sqlite::Error &error) {
    std::cout << "Refused: " << error.message() << '\n';
  }
} catch (const sqlite::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
