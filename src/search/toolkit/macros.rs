//! The one way in which steps of any kind are composed.

/// One step made of several, in order: `steps![a, b, c]` is the pair `(a, (b, c))`.
///
/// ```
/// use plytree::search::depth_first::{LateMoveReductions, NullMove};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::Chess, steps};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(5);
/// let mut selective = Exact::pvs().with(steps![NullMove::new(), LateMoveReductions::new()]);
/// assert!(selective.search(&tree, &request)?.nodes < Exact::pvs().search(&tree, &request)?.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[macro_export]
macro_rules! steps {
    () => { () };
    ($only:expr $(,)?) => { $only };
    ($first:expr, $($rest:expr),+ $(,)?) => { ($first, $crate::steps![$($rest),+]) };
}

/// Implements a trait of hooks for a pair of steps, and for an `Option` of a step, which is
/// switched off when it is `None`. Every step trait in plytree uses this macro, and a trait of
/// yours can too.
///
/// Write each hook's body as it should be for the pair. Its `else` block gives the result for a
/// step that is switched off.
///
/// ```
/// use plytree::{Game, compose_steps, games::Othello};
///
/// trait Bonus<G: Game> {
///     fn bonus(&self, so_far: i32) -> i32;
/// }
/// compose_steps! {
///     self: Bonus;
///
///     fn bonus(&self, so_far: i32) -> i32 {
///         self.1.bonus(self.0.bonus(so_far))
///     } else {
///         so_far
///     }
/// }
///
/// struct Add(i32);
/// impl Bonus<Othello> for Add {
///     fn bonus(&self, so_far: i32) -> i32 { so_far + self.0 }
/// }
/// assert_eq!((Add(1), (None::<Add>, Some(Add(10)))).bonus(100), 111);
/// ```
///
/// `self: Trait with Name;` makes a pair's associated type `Name` the pair of its steps' types.
/// `self: Trait, and by reference;` implements the trait for `&S` too.
#[macro_export]
macro_rules! compose_steps {
    (
        $this:ident: $hooks:ident $(with $kept:ident)?;
        $(
            fn $name:ident(&$($receiver:ident)+ $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?
            $pair:block $(else $off:block)?
        )*
    ) => {
        /// Two steps, in order.
        impl<G: $crate::Game, A: $hooks<G>, B: $hooks<G>> $hooks<G> for (A, B) {
            $(type $kept = (A::$kept, B::$kept);)?

            $(#[inline(always)]
            fn $name(&$($receiver)+ $(, $argument: $kind)*) $(-> $result)? $pair)*
        }

        /// A step that may be switched off.
        impl<G: $crate::Game, S: $hooks<G>> $hooks<G> for Option<S> {
            $(type $kept = S::$kept;)?

            $(#[inline(always)]
            fn $name(&$($receiver)+ $(, $argument: $kind)*) $(-> $result)? {
                match $this {
                    Some(step) => step.$name($($argument),*),
                    None => { $($off)? }
                }
            })*
        }
    };

    ($this:ident: $hooks:ident, and by reference; $($methods:tt)*) => {
        $crate::compose_steps! { $this: $hooks; $($methods)* }
        $crate::compose_steps! { @by_reference $hooks; $($methods)* }
    };

    (
        @by_reference $hooks:ident;
        $(
            fn $name:ident(&self $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?
            $pair:block $(else $off:block)?
        )*
    ) => {
        /// A step that is kept elsewhere, so that its state outlives the list.
        impl<G: $crate::Game, S: $hooks<G> + ?Sized> $hooks<G> for &S {
            $(#[inline(always)]
            fn $name(&self $(, $argument: $kind)*) $(-> $result)? {
                (**self).$name($($argument),*)
            })*
        }
    };
}
