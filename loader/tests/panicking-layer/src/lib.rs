//! A layer for the tests, which panics where `PANIC_IN` says.

use kv_layer::{Call, Code, Layer, Reply, calls};

fn is_asked(place: &str) -> bool {
    std::env::var("PANIC_IN").is_ok_and(|asked| asked == place)
}

struct Panicking;

impl Layer for Panicking {
    fn start() -> Result<(), String> {
        assert!(!is_asked("start"), "as asked");
        Ok(())
    }

    fn store_put(call: Call<'_, calls::StorePut>) -> Reply<'_> {
        assert!(!is_asked("put"), "as asked, with {} bytes", call.size);
        call.refuse(Code::SUCCESS)
    }
}

kv_layer::export!(Panicking);
