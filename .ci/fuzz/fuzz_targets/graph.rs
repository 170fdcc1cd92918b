//! Graphs in every format.

#![no_main]

use yosekit::graph::Graph;
use yosekit_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = accepted(yosekit::decode_text(bytes)) else { return };
    accepted(Graph::parse(&text)).inspect(check);
});

/// Edges end at vertices, names lead back to their vertices, and the graph survives being written as DOT.
fn check(graph: &Graph) {
    let count = graph.vertex_count();
    assert!(graph.edges().all(|(a, b)| a.max(b) < count));
    if !(1..=30).contains(&count) || graph.edges().len() > 100 {
        return;
    }
    assert!((0..count).all(|vertex| graph.find(&graph.name(vertex)) == Some(vertex)));
    let vertices = (0..count).map(|vertex| format!("v{vertex};"));
    let edges = graph.edges().map(|(a, b)| format!("v{a} -- v{b};"));
    let copy = Graph::parse(&format!("graph {{ {} }}", String::from_iter(vertices.chain(edges)))).unwrap();
    assert!(copy.vertex_count() == count && copy.edges().eq(graph.edges()));
}
