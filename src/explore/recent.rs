//! A few values by key, of which the least recently used makes way.

use super::limits;

pub(super) struct Recent<K, V>(Vec<(K, V)>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    pub(super) fn take(&mut self, key: &K) -> Option<V> {
        let at = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(at).1)
    }

    pub(super) fn put(&mut self, key: K, value: V) -> &mut V {
        if self.0.len() == limits::KEPT {
            self.0.remove(0);
        }
        &mut self.0.push_mut((key, value)).1
    }
}
