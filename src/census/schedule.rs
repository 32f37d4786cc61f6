//! An order of work in which old blocks are soon done with, so that few second copies exist at once.

/// Orders nodes, each of which reads its `sources`. Greedily, the next is the one that does most
/// to finish with those already placed, and has least left waiting on it.
pub(super) fn order(sources: &[Vec<usize>]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); sources.len()];
    for (node, sources) in sources.iter().enumerate() {
        for &source in sources {
            if source != node && readers[source].last() != Some(&node) {
                readers[source].push(node);
            }
        }
    }
    let mut appeal: Vec<f32> = vec![0.0; sources.len()];
    let mut order = Vec::new();
    while let Some(node) = (0..sources.len())
        .max_by(|&a, &b| appeal[a].total_cmp(&appeal[b]))
        .filter(|&best| appeal[best] >= 0.0)
    {
        order.push(node);
        appeal[node] = f32::NEG_INFINITY;
        for &source in sources[node].iter().chain([&node]) {
            let before = readers[source].len();
            readers[source].retain(|&reader| reader != node);
            let left = readers[source].len();
            let share = |readers: usize| 1.0 / readers as f32;
            let gain = if source == node {
                share(left)
            } else {
                share(left) - share(before)
            };
            if appeal[source] < 0.0 {
                readers[source]
                    .iter()
                    .for_each(|&reader| appeal[reader] += gain);
            } else if left < before {
                appeal[source] += share(before);
            }
        }
    }
    order
}

/// The most nodes at once that are begun but still to be read, when `wave` are worked on together.
pub(super) fn peak(sources: &[Vec<usize>], order: &[usize], wave: usize) -> usize {
    let mut last_reader = vec![0; order.len()];
    for (position, &node) in order.iter().enumerate() {
        sources[node]
            .iter()
            .chain([&node])
            .for_each(|&read| last_reader[read] = position / wave);
    }
    let waiting = |now: usize| {
        order
            .iter()
            .take((now + 1) * wave)
            .filter(|&&node| last_reader[node] >= now)
            .count()
    };
    (0..order.len().div_ceil(wave))
        .map(waiting)
        .max()
        .unwrap_or(0)
}
