//! How a check states what must hold.

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            $crate::error::bail!($($message)*);
        }
    };
}
pub(super) use require;
