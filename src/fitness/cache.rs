//! The evaluation cache: numbers stored by a position's hash, within a memory budget, and shared by
//! any number of threads.
//!
//! A position has a row of values: its fitness, or each of its criteria. A row is filed under the
//! whole 64-bit hash, in a bucket of five, where it replaces the oldest. Memory is taken a page at a
//! time, so a cache that is hardly used costs little.
//!
//! Each bucket is a sequence lock (Boehm 2012). Its version is odd during a write, and a reader
//! believes only what it read between two looks at the same even version. So no row is ever read
//! torn. Nobody waits: a reader that meets a writer misses, and a second writer gives up.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicU64, AtomicUsize, fence};

use once_cell::sync::OnceCell;

use crate::headroom;
use crate::prefetch::prefetch;
use crate::rules::{Hash, Zobrist};

/// Stands for a value that has not been computed.
pub(crate) const UNKNOWN: i32 = i32::MIN;

/// The rows of a bucket: as many as fit one line of the processor's cache.
const ROWS: usize = 5;
const VALUES_A_LINE: usize = size_of::<Bucket>() / size_of::<AtomicI32>();
const MOST_BUCKETS_A_PAGE: usize = 1024;
/// The key of an empty row. A position has this key no more often than two hashes collide.
const NO_KEY: u64 = 0;

pub(crate) struct Cache {
    pages: Box<[OnceCell<Page>]>,
    buckets_a_page: usize,
    width: usize,
    bytes: AtomicUsize,
}

struct Page {
    buckets: Box<[Bucket]>,
    /// Each row's values after its first.
    other_values: Box<[AtomicI32]>,
}

#[repr(align(64))]
struct Bucket {
    version: AtomicU32,
    first_values: [AtomicI32; ROWS],
    keys: [AtomicU64; ROWS],
}

const _: () = assert!(size_of::<Bucket>() == 64, "a fitness is to cost one read of memory");

/// Where a position's row is, if it has one.
#[derive(Clone, Copy)]
struct Address {
    key: u64,
    page: usize,
    bucket: usize,
}

/// The machine could not give a cache its budget.
#[derive(Debug)]
pub(crate) struct NoMemory;

impl Cache {
    /// A cache of rows of `width` values, at least one, in `budget` bytes. If the budget is too
    /// small for one bucket, the cache holds nothing.
    pub(crate) fn new(budget: usize, width: usize) -> Result<Self, NoMemory> {
        if !headroom::allows_budget(budget) {
            return Err(NoMemory);
        }
        let page_overhead = size_of::<OnceCell<Page>>();
        let fullest_page = page_overhead + MOST_BUCKETS_A_PAGE * bucket_bytes(width);
        let page_count = budget.div_ceil(fullest_page).max(1);
        let room = (budget / page_count).saturating_sub(page_overhead);
        let buckets_a_page = room / bucket_bytes(width);

        let page_count = if buckets_a_page == 0 { 0 } else { page_count };
        let pages = std::iter::repeat_with(OnceCell::new).take(page_count).collect();
        let bytes = AtomicUsize::new(page_count * page_overhead);
        Ok(Self { pages, buckets_a_page, width, bytes })
    }

    /// The values in a row.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The memory that it has taken so far.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Allocates all the memory now, so that allocation does not count in a search's time.
    pub(crate) fn prepare(&self) {
        for page in 0..self.pages.len() {
            self.make_page(page);
        }
    }

    /// Has the processor start to fetch the position's bucket, for a read that is to come.
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: Hash) {
        let address = self.address(hash);
        if let Some(page) = self.pages.get(address.page).and_then(OnceCell::get) {
            prefetch(&page.buckets[address.bucket]);
        }
    }

    /// Prefetches the bucket and all the values of its rows. Otherwise a read would wait for each
    /// cache line in turn.
    #[inline(always)]
    pub(crate) fn prefetch_row(&self, hash: Hash) {
        let address = self.address(hash);
        let Some(page) = self.pages.get(address.page).and_then(OnceCell::get) else { return };
        prefetch(&page.buckets[address.bucket]);
        let count = ROWS * (self.width - 1);
        let values = &page.other_values[address.bucket * count..][..count];
        for value in values.iter().step_by(VALUES_A_LINE) {
            prefetch(value);
        }
    }

    /// Fills `values` from the position's row. Those that it lacks are [`UNKNOWN`].
    #[inline(always)]
    pub(crate) fn read(&self, hash: Hash, values: &mut [i32]) {
        if self.try_read(self.address(hash), values).is_none() {
            values.fill(UNKNOWN);
        }
    }

    #[inline(always)]
    fn try_read(&self, address: Address, values: &mut [i32]) -> Option<()> {
        let page = self.pages.get(address.page)?.get()?;
        let bucket = &page.buckets[address.bucket];

        let version = bucket.version.load(Acquire);
        let row = bucket.row_of(address.key)?;
        let cells = page.cells(address.bucket, row, values.len());
        for (value, cell) in values.iter_mut().zip(cells) {
            *value = cell.load(Relaxed);
        }
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        is_whole.then_some(())
    }

    /// Adds to the position's row those of `values` that are not [`UNKNOWN`].
    #[inline(always)]
    pub(crate) fn write(&self, hash: Hash, values: &[i32]) {
        let address = self.address(hash);
        let made = self.pages.get(address.page).and_then(OnceCell::get);
        let Some(page) = made.or_else(|| self.make_page(address.page)) else { return };
        let bucket = &page.buckets[address.bucket];
        let Some(version) = bucket.try_lock() else { return };

        // The version also says which row is next to be replaced.
        let own_row = bucket.row_of(address.key);
        let row = own_row.unwrap_or(version as usize / 2 % ROWS);
        bucket.keys[row].store(address.key, Relaxed);
        for (&value, cell) in values.iter().zip(page.cells(address.bucket, row, values.len())) {
            if value != UNKNOWN || own_row.is_none() {
                cell.store(value, Relaxed);
            }
        }
        let turns = if own_row.is_some() { ROWS as u32 } else { 1 };
        bucket.unlock(version, turns);
    }

    /// Forgets every row, and keeps the memory.
    pub(crate) fn clear(&self) {
        let pages = self.pages.iter().filter_map(OnceCell::get);
        for bucket in pages.flat_map(|page| &page.buckets) {
            let Some(version) = bucket.try_lock() else { continue };
            for key in &bucket.keys {
                key.store(NO_KEY, Relaxed);
            }
            bucket.unlock(version, 1);
        }
    }

    #[inline(always)]
    fn address(&self, hash: Hash) -> Address {
        // A game's hashes may be small numbers. This spreads them, and keeps them distinct.
        let key = const { Zobrist::new(2) }.key(hash.0).0;
        let page = (u128::from(key) * self.pages.len() as u128) >> 64;
        let bucket = (u64::from(key as u32) * self.buckets_a_page as u64) >> 32;
        Address { key, page: page as usize, bucket: bucket as usize }
    }

    /// The page, unless the machine is short of memory.
    #[cold]
    fn make_page(&self, page: usize) -> Option<&Page> {
        let make = || {
            let bytes = self.buckets_a_page * bucket_bytes(self.width);
            if !headroom::allows_growth(self.bytes(), bytes) {
                return Err(NoMemory);
            }
            self.bytes.fetch_add(bytes, Relaxed);
            Ok(Page::new(self.buckets_a_page, self.width))
        };
        self.pages.get(page)?.get_or_try_init(make).ok()
    }
}

fn bucket_bytes(width: usize) -> usize {
    size_of::<Bucket>() + ROWS * (width - 1) * size_of::<AtomicI32>()
}

fn unknown() -> AtomicI32 {
    AtomicI32::new(UNKNOWN)
}

impl Page {
    fn new(buckets: usize, width: usize) -> Self {
        Self {
            buckets: std::iter::repeat_with(Bucket::new).take(buckets).collect(),
            other_values: std::iter::repeat_with(unknown)
                .take(buckets * ROWS * (width - 1))
                .collect(),
        }
    }

    /// The `width` values of a bucket's row.
    #[inline(always)]
    fn cells(&self, bucket: usize, row: usize, width: usize) -> impl Iterator<Item = &AtomicI32> {
        let first = &self.buckets[bucket].first_values[row];
        let start = (bucket * ROWS + row) * (width - 1);
        std::iter::once(first).chain(&self.other_values[start..start + width - 1])
    }
}

impl Bucket {
    fn new() -> Self {
        Self {
            version: AtomicU32::new(0),
            first_values: std::array::from_fn(|_| unknown()),
            keys: std::array::from_fn(|_| AtomicU64::new(NO_KEY)),
        }
    }

    #[inline(always)]
    fn row_of(&self, key: u64) -> Option<usize> {
        self.keys.iter().position(|known| known.load(Relaxed) == key)
    }

    /// Locks the bucket by making its version odd, and returns the old version. Fails if the bucket
    /// is already locked.
    #[inline(always)]
    fn try_lock(&self) -> Option<u32> {
        let version = self.version.load(Relaxed) & !1;
        self.version.compare_exchange(version, version + 1, Acquire, Relaxed).ok()?;
        fence(Release);
        Some(version)
    }

    #[inline(always)]
    fn unlock(&self, version: u32, turns: u32) {
        self.version.store(version.wrapping_add(2 * turns), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_BUCKET: usize = 180;

    fn row(cache: &Cache, hash: u64) -> [i32; 3] {
        let mut values = [0; 3];
        cache.read(Hash(hash), &mut values);
        values
    }

    #[test]
    fn a_full_bucket_loses_its_oldest_row() {
        let cache = Cache::new(ONE_BUCKET, 3).unwrap();
        for hash in 0..7 {
            cache.write(Hash(hash), &[hash as i32, UNKNOWN, UNKNOWN]);
            cache.write(Hash(hash), &[UNKNOWN, UNKNOWN, -1]);
        }
        assert_eq!(row(&cache, 0), [UNKNOWN; 3]);
        assert_eq!(row(&cache, 1), [UNKNOWN; 3]);
        for hash in 2..7 {
            assert_eq!(row(&cache, hash), [hash as i32, UNKNOWN, -1]);
        }
    }

    #[test]
    fn racing_threads_never_read_a_torn_row() {
        let cache = Cache::new(ONE_BUCKET, 3).unwrap();
        let row_for = |hash: u64| [hash as i32, hash as i32 + 100, hash as i32 + 200];
        let race = |first: u64| {
            let mut hits = 0;
            for turn in first..first + 1_000_000 {
                cache.write(Hash(turn % 7), &row_for(turn % 7));
                let hash = (turn + 3) % 7;
                let found = row(&cache, hash);
                if found != [UNKNOWN; 3] {
                    assert_eq!(found, row_for(hash));
                    hits += 1;
                }
            }
            assert!(hits > 0);
        };
        std::thread::scope(|scope| {
            for first in 0..3 {
                scope.spawn(move || race(first));
            }
        });
    }

    #[test]
    fn it_takes_nearly_all_of_its_budget_and_no_more() {
        for width in [1, 10] {
            for budget in [0, 1, 63, 200, 5000, 65_536, 100_000, 3 << 20] {
                let cache = Cache::new(budget, width).unwrap();
                cache.write(Hash(1), &vec![0; width]);
                cache.prepare();
                assert!(cache.bytes() <= budget);
                assert!(cache.bytes() + 300 + budget / 100 >= budget);
            }
        }
    }
}
