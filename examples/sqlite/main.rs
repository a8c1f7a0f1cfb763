//! Fills a table, reads it back in an order of its own, and shows a failure.

#![forbid(unsafe_code)]

use sqlite3_api::{Code, Db, Encoding, Result};

const PLANETS: [(&str, i64); 3] = [("Mercury", 0), ("Earth", 1), ("Mars", 2)];

fn main() -> Result<()> {
    let db = Db::open(c":memory:")?;
    db.exec(c"CREATE TABLE planet (name TEXT UNIQUE, moons INTEGER)", None)?;

    let insert = db.prepare("INSERT INTO planet VALUES (?, ?)")?;
    for (name, moons) in PLANETS {
        insert.bind_text(1, name)?;
        insert.bind_int64(2, moons)?;
        insert.step()?;
        insert.reset()?;
    }

    let by_length = |left: Vec<u8>, right: Vec<u8>| left.len().cmp(&right.len()) as i32;
    db.create_collation(c"by_length", Encoding::UTF8, Some(Box::new(by_length)))?;
    let select = db.prepare("SELECT name, moons FROM planet ORDER BY name COLLATE by_length")?;
    while select.step()? == Code::ROW {
        println!("{} has {}", select.column_text(0)?.unwrap_or_default(), select.column_int64(1)?);
    }

    // The statement still has the last planet's values.
    if let Err(error) = insert.step() {
        println!("Refused: {}", error.message());
    }
    Ok(())
}
