//! The order in which DXC on Linux leaves records that tie.
//!
//! DXC sorts with `std::sort`, which is not stable, so the bytes depend on the very steps of libstdc++'s introsort:
//! quicksort down to short ranges, heapsort where that goes too deep, and one insertion sort at the end.

/// Ranges up to this length are left to the final, stable sort.
const SHORT_RANGE: usize = 16;

pub(crate) fn sort_like_libstdcxx<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let depth = 2 * items.len().checked_ilog2().unwrap_or(0);
    quicksort(items, depth, &|left, right| key(left) < key(right));
    items.sort_by_key(key);
}

fn quicksort<T: Copy>(items: &mut [T], depth: u32, less: &impl Fn(&T, &T) -> bool) {
    if items.len() <= SHORT_RANGE {
        return;
    }
    if depth == 0 {
        return heapsort(items, less);
    }
    let cut = partition(items, less);
    let (low, high) = items.split_at_mut(cut);
    quicksort(low, depth - 1, less);
    quicksort(high, depth - 1, less);
}

/// Hoare's partition around the median of the second, middle and last items.
fn partition<T>(items: &mut [T], less: &impl Fn(&T, &T) -> bool) -> usize {
    let (second, middle, last) = (1, items.len() / 2, items.len() - 1);
    let (smaller, larger) = if less(&items[second], &items[middle]) { (second, middle) } else { (middle, second) };
    let median = if less(&items[larger], &items[last]) {
        larger
    } else if less(&items[smaller], &items[last]) {
        last
    } else {
        smaller
    };
    items.swap(0, median);

    let (mut low, mut high) = (1, items.len());
    loop {
        while less(&items[low], &items[0]) {
            low += 1;
        }
        high -= 1;
        while less(&items[0], &items[high]) {
            high -= 1;
        }
        if low >= high {
            return low;
        }
        items.swap(low, high);
        low += 1;
    }
}

fn heapsort<T: Copy>(items: &mut [T], less: &impl Fn(&T, &T) -> bool) {
    for root in (0..items.len() / 2).rev() {
        sift(items, root, less);
    }
    for end in (1..items.len()).rev() {
        items.swap(0, end);
        sift(&mut items[..end], 0, less);
    }
}

/// Floyd's way to mend a heap: move the hole down to a leaf, then the item up to its place.
fn sift<T: Copy>(heap: &mut [T], root: usize, less: &impl Fn(&T, &T) -> bool) {
    let (item, mut hole) = (heap[root], root);
    while 2 * hole + 1 < heap.len() {
        let (left, right) = (2 * hole + 1, 2 * hole + 2);
        let child = if right == heap.len() || less(&heap[right], &heap[left]) { left } else { right };
        heap[hole] = heap[child];
        hole = child;
    }
    while hole > root && less(&heap[(hole - 1) / 2], &item) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = item;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(keys: &[usize]) -> Vec<usize> {
        let mut positions: Vec<usize> = (0..keys.len()).collect();
        sort_like_libstdcxx(&mut positions, |&position| keys[position]);
        positions
    }

    #[test]
    fn sixteen_ties_keep_their_order() {
        assert_eq!(order(&[0; 16]), Vec::from_iter(0..16));
    }

    #[test]
    fn seventeen_scalars_come_out_as_in_dxc() {
        let registers: Vec<usize> = (0..17).map(|scalar| scalar / 4).collect();
        assert_eq!(order(&registers), [1, 2, 3, 0, 4, 5, 6, 7, 8, 11, 10, 9, 12, 13, 14, 15, 16]);
    }

    /// The keys defeat the choice of pivot. The order is that of `std::sort` in GCC's library.
    #[test]
    fn ties_after_heapsort_come_out_as_in_libstdcxx() {
        let keys = [
            21, 1, 22, 3, 20, 5, 23, 7, 23, 9, 24, 11, 22, 13, 20, 15, 22, 17, 24, 19, 24, 20, 21, 20, 0, 2, 4, 6, 8,
            10, 12, 14, 16, 18, 21, 20, 22, 21, 23, 20, 24, 21, 23, 22, 24, 23, 20, 24,
        ];
        let expected = [
            24, 1, 25, 3, 26, 5, 27, 7, 28, 9, 29, 11, 30, 13, 31, 15, 32, 17, 33, 19, 4, 23, 35, 21, 14, 39, 46, 37,
            0, 41, 22, 34, 36, 2, 12, 43, 16, 6, 8, 38, 42, 45, 10, 40, 44, 20, 18, 47,
        ];
        assert_eq!(order(&keys), expected);
    }
}
