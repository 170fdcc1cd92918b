use crate::support::yose;

fn texts(arguments: &[&str]) -> Vec<String> {
    let run = yose(&[arguments, &["--svg", "-"]].concat());
    let picture = roxmltree::Document::parse(run.answer()).unwrap();
    assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    let labels = picture.descendants().filter(|node| node.has_tag_name("text"));
    labels.map(|label| label.text().unwrap_or_default().trim().to_owned()).collect()
}

#[test]
fn names_stay_text() {
    let tree = "('<script>&\"','a\u{1b}b')r;";
    for game in ["tree-go", "subtree-removal"] {
        assert!(texts(&[game, tree]).contains(&"<script>&\"".into()));
    }
    assert_eq!(yose(&["tree-go", tree, "--json"]).json()["line"][0], "<script>&\"");
    assert!(!yose(&["tree-go", tree]).answer().contains('\u{1b}'));
}

#[test]
fn pictures_show_the_answer() {
    let has = |arguments: &[&str], text: &str| texts(arguments).iter().any(|label| label.contains(text));
    assert!(has(&["tree-go", "0,1,2,2,0,5,5"], "score 2") && has(&["tree-go", "0,1,2,2,0,5,5"], "→ 3"));
    assert!(has(&["subtree-removal", "--fibonacci", "10"], "nim-value 14"));
    assert!(has(&["subtree-removal", "0 1\n1 2\n2 0\n2 2"], "second player"));
    yose(&["tree-go", "--fibonacci", "20", "--svg", "-"]).assert_refused("at most 2000");
}

#[test]
fn a_picture_never_overwrites_its_tree() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tree.txt");
    std::fs::write(&file, "{0,0,2}").unwrap();
    for game in ["tree-go", "subtree-removal"] {
        yose(&[game, file.to_str().unwrap(), "--svg", file.to_str().unwrap()]).assert_refused("overwrite");
    }
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "{0,0,2}");
}
