//! Vectors whose memory goes from one compile to the next on the same thread.
//!
//! An allocator hands large blocks back to the system, and faulting them in again took a third of a large unit's time.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// A thread keeps no vector larger than this, and no more than so many of one type.
const MAX_KEPT_BYTES: usize = 4 << 20;
const MAX_KEPT_VECTORS: usize = 8;

/// A type that each thread has a store of empty vectors for. Implement it with `recyclable!`.
pub(crate) trait Recyclable: Sized + 'static {
    fn store() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
}

macro_rules! recyclable {
    ($($item:ty),*) => {
        $(impl $crate::recycle::Recyclable for $item {
            fn store() -> &'static std::thread::LocalKey<std::cell::RefCell<Vec<Vec<Self>>>> {
                use std::cell::RefCell;
                thread_local!(static STORE: RefCell<Vec<Vec<$item>>> = const { RefCell::new(Vec::new()) });
                &STORE
            }
        })*
    };
}

pub(crate) use recyclable;

/// A vector that goes back to the thread's store when it is dropped.
#[derive(Debug)]
pub(crate) struct Recycled<T: Recyclable>(Vec<T>);

impl<T: Recyclable> Recycled<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let mut vector = T::store().try_with(|store| store.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        vector.reserve(capacity);
        Recycled(vector)
    }
}

impl<T: Recyclable> Default for Recycled<T> {
    fn default() -> Self {
        Recycled(Vec::new())
    }
}

impl<T: Recyclable + Clone> Clone for Recycled<T> {
    fn clone(&self) -> Self {
        Recycled(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T: Recyclable> Drop for Recycled<T> {
    fn drop(&mut self) {
        if (1..=MAX_KEPT_BYTES).contains(&(self.0.capacity() * size_of::<T>())) {
            self.0.clear();
            // The store is gone if the thread is ending.
            let _ = T::store().try_with(|store| {
                let mut store = store.borrow_mut();
                if store.len() < MAX_KEPT_VECTORS {
                    store.push(std::mem::take(&mut self.0));
                }
            });
        }
    }
}

impl<T: Recyclable> Deref for Recycled<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T: Recyclable> DerefMut for Recycled<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
