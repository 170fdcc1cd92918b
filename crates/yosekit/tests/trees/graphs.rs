use yosekit::graph::Graph;

/// The number of vertices, then the edges by name.
fn describe(graph: &Graph) -> String {
    let edges = graph.edges().map(|(a, b)| format!(" {}-{}", graph.name(a), graph.name(b)));
    format!("{}:{}", graph.vertex_count(), edges.collect::<String>())
}

#[track_caller]
fn reads(text: &str, expected: &str) {
    assert_eq!(describe(&Graph::parse(text).unwrap()), expected, "{text:?}");
}

#[track_caller]
fn refuses(text: &str, cause: &str) {
    let message = Graph::parse(text).unwrap_err().to_string();
    assert!(message.contains(cause), "{text:?}: {message}");
}

#[test]
fn edge_lists_are_read_as_people_write_them() {
    for text in [
        "1 2\n2 3\n3 1",
        "3 3\n1 2\n2 3\n3 1\n",
        "3\n1\t2\n2\t3\n3\t1\n",
        "# a triangle\n1,2\n\n2, 3 # second\n3,1,\n,,\n",
        "From: someone\nSubject: 3 edges\n\n1 2 {}\n2 3 {'weight': 2, 'a': 1}\n3 1 0.5\n",
        "My graph\nweight;Source;Target\n5;\"1\";\"2\"\n5;2;3\n7;3;1\n",
        "u v\n1 -- 2\n2 -- 3\n3 -- 1",
        "[(1, 2), (2, 3), (3, 1)]",
        "1 2;\n2 3;\n3 1;",
    ] {
        reads(text, "3: 1-2 2-3 3-1");
    }
    reads("New York,Boston\nBoston,\"A, \"\"B\"\"\"", "3: New York-Boston Boston-A, \"B\"");
    reads("parent child\nchild grandchild", "3: parent-child child-grandchild");
}

#[test]
fn vertices_without_edges_are_kept() {
    reads("5 2\n1 2\n2 3", "5: 1-2 2-3");
    reads("4\n0 1", "4: 0-1");
    reads("a b\nc", "3: a-b");
    reads("7", "7:");
    reads("5 0", "5:");
}

#[test]
fn doubtful_edge_lists_are_refused() {
    refuses("", "empty");
    refuses("a|b\nb|c\nc|a", "no line holds two names");
    refuses("source,target\na,\nb,", "no line holds two names");
    refuses("0 1 0\n1 0 1\n0 1 0", "line 1, column 1: `0 1 0` is not an edge");
    refuses("100000000000\n1 2", "limit");
    refuses("2\n1 2\n2 3\n3 4", "count line says 2");
    refuses("Graph 2\n1 2\n2 3", "may be a title or an edge");
    refuses("[[1,2],[2,3]", "line 1, column 1: this bracket is never closed");
}

#[test]
fn a_header_settles_what_is_doubtful() {
    reads("source target weight\n1 2 9\n2 3 9", "3: 1-2 2-3");
    reads("source,target\nGraph 2\n1 2\n2 3", "4: Graph-2 1-2 2-3");
    reads("source,target\nGraph,2\n1,2\n2,3", "4: Graph-2 1-2 2-3");
}

#[test]
fn nauty_formats_match_their_definition() {
    reads("DQc", "5: 0-2 1-3 0-4 3-4");
    reads("A title\n>>graph6<<DQc\n", "5: 0-2 1-3 0-4 3-4");
    reads(":Fa@x^", "7: 0-1 0-2 1-2 5-6");
    refuses("DQc\nDQc", "more than one graph");
    refuses(">>graph6<<DQ", "needs 2 more characters");
    refuses(":~~~~~~~~", "limit");
}

#[test]
fn dot_is_read_with_subgraphs_attributes_and_comments() {
    reads("graph { a -- b -- c; d }", "4: a-b b-c");
    reads("/* x */ strict graph \"G\" { a -- b [label=\"]\"]; b -- a; rankdir=LR }", "2: a-b");
    reads(
        "Title\ndigraph G\n{ node [shape=box]\n a:p:n -> {b; c} -> \"d\" + \"e\" // f\n}",
        "4: a-b a-c b-de c-de",
    );
    reads("graph { a -- b, c; subgraph s { d -- e } }", "5: a-b a-c d-e");
    refuses("graph { a -- b", "line 1, column 7: this brace is never closed");
    refuses("graph { a -- ; }", "a name at each end");
    refuses("graph { \"a }", "quote is never closed");
}

#[test]
fn edges_must_end_at_vertices() {
    assert_eq!(describe(&Graph::from_edges(3, [(0, 2)]).unwrap()), "3: 0-2");
    assert!(Graph::from_edges(3, [(0, 3)]).is_err());
}

#[test]
fn deeply_nested_subgraphs_are_not_read_again_at_every_level() {
    let nested = |depth, end: &str| {
        format!("graph {{{}{}{}}}", "{".repeat(depth), " a".repeat(depth), end.repeat(depth))
    };
    reads(&nested(100_000, "} -- {}"), "1:");
    refuses(&nested(5000, "} -- b"), "repeat their names too often");
}
