//! Both puzzles as a contestant would write them, sharing nothing with dripstone.
//! Usage: faulty cave|rain FAULT < input

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let mut fault = arguments[2].as_str();
    if let Some(hidden) = fault.strip_prefix("debug-") {
        println!("debug 1");
        fault = hidden;
    }
    match fault {
        "silent" => return,
        "constant" => return println!("77"),
        "hangs" => loop {
            std::thread::park();
        },
        "floods" => loop {
            println!("{}", "x".repeat(1000));
        },
        "hungry" => drop(std::hint::black_box(vec![1u8; 80 << 20])),
        "insatiable" => loop {
            std::mem::forget(std::hint::black_box(vec![1u8; 1 << 20]));
        },
        _ => {}
    }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = input.split_whitespace().collect();
    let spins = match fault {
        "slow-when-largest" => words[0] == "100",
        "spins-and-swaps" => words[..2] == ["1", "1"],
        _ => false,
    };
    while std::hint::black_box(spins) {}
    let fault = if fault == "spins-and-swaps" { "sides-swapped" } else { fault };
    if arguments[1] == "cave" {
        cave(&words, fault)
    } else {
        rain(&words, fault)
    }
}

fn cave(words: &[&str], fault: &str) {
    let r: usize = words[0].parse().unwrap();
    let c: usize = words[1].parse().unwrap();
    let mut map: Vec<Vec<u8>> = words[2..2 + r].iter().map(|row| row.bytes().collect()).collect();
    let mut seen = vec![vec![false; c]; r];
    let mut has_fallen = false;
    let mut from_left = fault != "sides-swapped";
    assert!(fault != "tall-crash" || r <= c);
    for height in words[3 + r..].iter().filter(|_| fault != "no-steps") {
        let height: usize = height.parse().unwrap();
        let row = &mut map[if fault == "heights-from-top" { height - 1 } else { r - height }];
        let hit = if from_left {
            row.iter().position(|&b| b == b'x')
        } else {
            row.iter().rposition(|&b| b == b'x')
        };
        if let Some(x) = hit {
            row[x] = b'.';
        } else if fault == "miss-adds-mineral" {
            row[0] = b'x';
        }
        from_left ^= fault != "one-side-only" && (fault != "miss-keeps-turn" || hit.is_some());
        if fault != "stale-visited" {
            seen = vec![vec![false; c]; r];
        }
        let clusters = label(&map, &mut seen);
        assert!(fault != "two-clusters" || clusters.len() <= 2);
        assert!(fault != "empty-crash" || !clusters.is_empty());
        assert!(
            fault != "flaky-crash"
                || !clusters.is_empty()
                || RandomState::new().hash_one(0) % 2 == 0
        );
        assert!(fault != "small-queue" || clusters.iter().all(|cluster| cluster.len() < 9_990));
        if let Some(cluster) =
            clusters.iter().find(|cluster| cluster.iter().all(|&(y, _)| y != r - 1))
        {
            drop_cluster(&mut map, cluster, fault);
            has_fallen = true;
        }
    }
    if has_fallen || fault != "prints-after-fall" {
        map.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    }
}

fn label(map: &[Vec<u8>], seen: &mut [Vec<bool>]) -> Vec<Vec<(usize, usize)>> {
    let mut clusters = Vec::new();
    for start in (0..map.len()).flat_map(|y| (0..map[0].len()).map(move |x| (y, x))) {
        let mut cluster = Vec::new();
        let mut queue = VecDeque::from([start]);
        while let Some((y, x)) = queue.pop_front() {
            if y < map.len() && x < map[0].len() && map[y][x] == b'x' && !seen[y][x] {
                seen[y][x] = true;
                cluster.push((y, x));
                queue.extend([
                    (y + 1, x),
                    (y.wrapping_sub(1), x),
                    (y, x + 1),
                    (y, x.wrapping_sub(1)),
                ]);
            }
        }
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}

fn drop_cluster(map: &mut [Vec<u8>], cluster: &[(usize, usize)], fault: &str) {
    cluster.iter().for_each(|&(y, x)| map[y][x] = b'.');
    let room = |map: &[Vec<u8>], (y, x): (usize, usize)| {
        (y + 1..map.len()).take_while(|&below| map[below][x] == b'.').count()
    };
    if fault == "cells-fall-apart" {
        let mut cells = cluster.to_vec();
        cells.sort_unstable();
        for &(y, x) in cells.iter().rev() {
            map[y + room(map, (y, x))][x] = b'x';
        }
        return;
    }
    if fault == "columns-fall-apart" {
        for x in 0..map[0].len() {
            let column = || cluster.iter().filter(|cell| cell.1 == x);
            let drop = column().map(|&cell| room(map, cell)).min().unwrap_or(0);
            column().for_each(|&(y, _)| map[y + drop][x] = b'x');
        }
        return;
    }
    let mut bottoms = vec![0; map[0].len()];
    cluster.iter().for_each(|&(y, x)| bottoms[x] = bottoms[x].max(y));
    let lowest = *bottoms.iter().max().unwrap();
    let counts = |&&(y, x): &&(usize, usize)| match fault {
        "column-bottoms-only" => y == bottoms[x],
        "lowest-row-only" => y == lowest,
        _ => true,
    };
    let mut drop = cluster.iter().filter(counts).map(|&cell| room(map, cell)).min().unwrap();
    if fault == "stops-at-side-contact" {
        let touches = |d: &usize| {
            cluster.iter().any(|&(y, x)| {
                [x + 1, x.wrapping_sub(1)].iter().any(|&side| map[y + d].get(side) == Some(&b'x'))
            })
        };
        drop = (1..drop).find(touches).unwrap_or(drop);
    }
    if fault == "short-falls" {
        drop = drop.min(98);
    }
    if fault == "falls-one-row" {
        drop = 1;
    }
    for &(y, x) in cluster {
        if fault == "loses-minerals" {
            map[y][x] = b'.';
        }
        map[y + drop][x] = b'x';
    }
}

fn rain(words: &[&str], fault: &str) {
    let numbers: Vec<i64> = words.iter().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let (grid, moves) = numbers[2..].split_at((n * n) as usize);
    let mut a: Vec<Vec<i64>> = grid.chunks(n as usize).map(<[i64]>::to_vec).collect();
    let dy = [0, 0, -1, -1, -1, 0, 1, 1, 1];
    let mut dx = [0, -1, -1, 0, 1, 1, 1, 0, -1];
    let is_near = fault == "nearly-diagonals-wrap";
    let fault = if is_near { "diagonals-wrap" } else { fault };
    if fault == "direction-table" {
        dx[6] = -1;
    }
    let first = vec![(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)];
    let mut clouds = first.clone();
    let mut next = 0;
    for _ in moves.chunks(2).filter(|_| fault != "no-steps") {
        let step = &moves[next..];
        if fault != "stale-move" || !clouds.is_empty() {
            next += 2;
        }
        let d = step[0] as usize;
        let s = if fault == "distance-50" { step[1] % 50 } else { step[1] };
        if fault == "stops-without-clouds" && clouds.is_empty() {
            break;
        }
        if fault == "clouds-reset" {
            clouds = first.clone();
        }
        let wrap = |v: i64| match fault {
            "wraps-once" if v < 0 => v + n,
            "wraps-once" if v >= n => v - n,
            _ => v.rem_euclid(n),
        };
        let moved: Vec<_> =
            clouds.iter().map(|&(y, x)| (wrap(y + dy[d] * s), wrap(x + dx[d] * s))).collect();
        let mut rained = vec![vec![false; n as usize]; n as usize];
        for batch in moved.chunks(if fault == "copies-before-all-rain" { 1 } else { usize::MAX }) {
            for &(y, x) in batch {
                a[y as usize][x as usize] += 1;
                rained[y as usize][x as usize] = fault != "rained-baskets-evaporate";
            }
            for (&(y, x), k) in batch.iter().flat_map(|cloud| [2, 4, 6, 8].map(|k| (cloud, k))) {
                let ny = y + dy[k];
                let nx = x + [-1, 1, 1, -1][k / 2 - 1];
                let (ny, nx) =
                    if fault == "diagonals-wrap" { ((ny + n) % n, (nx + n) % n) } else { (ny, nx) };
                if (0..n).contains(&ny) && (0..n).contains(&nx) && a[ny as usize][nx as usize] > 0 {
                    let (ty, tx) = if fault == "copies-to-neighbours" { (ny, nx) } else { (y, x) };
                    a[ty as usize][tx as usize] += 1;
                }
            }
        }
        clouds.clear();
        for (y, x) in (0..n as usize).flat_map(|y| (0..n as usize).map(move |x| (y, x))) {
            if a[y][x] >= 2 && !rained[y][x] {
                a[y][x] -= 2;
                clouds.push((y as i64, x as i64));
            }
        }
    }
    if fault == "prints-field" {
        let words = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>();
        return a.iter().for_each(|row| println!("{}", words(row).join(" ")));
    }
    let total = a.iter().flatten().sum::<i64>() + i64::from(is_near && n == 50);
    println!("{}", if fault == "short-total" { i64::from(total as u16) } else { total });
}
