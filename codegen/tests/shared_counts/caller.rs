#![deny(warnings)]

use kn_api::{Batch, Kiln, Plan};

fn main() -> kn_api::Result<()> {
    assert_eq!(Kiln::make_counted(2, &[])?, (2, vec![7, 7]));
    assert_eq!(Kiln::make_counted(2, &[4, 5])?, (2, vec![4, 5]));
    assert_eq!(
        Kiln::make_counted(3, &[4, 5]).unwrap_err().message(),
        "`count` is 3, but `heats` has 2 items"
    );

    assert_eq!(Kiln::name(&[], &[c"cup", c"jug"])?, 2);
    assert_eq!(Kiln::change(&[], &mut [1, 2, 3])?, 3);
    assert_eq!(
        Kiln::name(&[4], &[c"cup", c"jug"]).unwrap_err().message(),
        "`heats` and `names` share a count, but have 1 and 2 items"
    );

    let names = [c"cup".as_ptr(), c"jug".as_ptr()];
    // SAFETY: there are two names.
    unsafe {
        assert_eq!(Batch::new_counted(2, names.as_ptr(), &[])?.count(), 2);
        assert_eq!(Plan::new().with_names_counted(2, names.as_ptr(), &[])?.count(), 2);
        assert!(Batch::new_counted(2, names.as_ptr(), &[4]).is_err());
    }

    // SAFETY: as above.
    #[expect(deprecated)]
    unsafe {
        assert_eq!(Kiln::make(&[4, 5])?, (2, vec![4, 5]));
        assert_eq!(Batch::new(names.as_ptr(), &[4, 5])?.count(), 2);
        assert_eq!(Plan::new().with_names(names.as_ptr(), &[4, 5])?.count(), 2);
    }
    Ok(())
}
