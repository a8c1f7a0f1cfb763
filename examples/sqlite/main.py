"""Fills a table, reads it back in an order of its own, and shows a failure."""

from sqlite3_api import Code, Db, Encoding, Error

PLANETS = [("Mercury", 0), ("Earth", 1), ("Mars", 2)]


def main() -> None:
    db = Db.open(":memory:")
    db.exec("CREATE TABLE planet (name TEXT UNIQUE, moons INTEGER)")

    insert = db.prepare("INSERT INTO planet VALUES (?, ?)")
    for name, moons in PLANETS:
        insert.bind_text(1, name)
        insert.bind_int64(2, moons)
        insert.step()
        insert.reset()

    db.create_collation("by_length", Encoding.UTF8, compare=lambda left, right: len(left) - len(right))
    select = db.prepare("SELECT name, moons FROM planet ORDER BY name COLLATE by_length")
    while select.step() == Code.ROW:
        print(select.column_text(0), "has", select.column_int64(1))

    # The statement still has the last planet's values.
    try:
        insert.step()
    except Error as error:
        print("Refused:", error.message)


if __name__ == "__main__":
    main()
