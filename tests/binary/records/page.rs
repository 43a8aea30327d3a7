//! The review's page, in a real browser.

use std::time::Duration;

use serde_json::json;

use super::*;

const NAME: &str = "</script><script>document.title = 'run'</script><b>&amp;";

/// Opens a page in a frame of this width, and returns what `visit.js` saw there.
fn visit(folder: &Folder, page: &str, width: u32) -> Value {
    let setup = json!({ "page": page, "width": width }).to_string().replace('<', r"\u003c");
    let script = include_str!("visit.js");
    let frame =
        format!("<meta charset=utf-8><body><script>const setup = {setup}; {script}</script>");
    folder.write("frame.html", &frame);
    let output = Command::new("chromium")
        // CI runs as root, where the sandbox does not start.
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--dump-dom"])
        .args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(folder.path("frame.html"))
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    let dom = String::from_utf8(output.stdout).unwrap();
    let seen = dom.split_once("<pre>").and_then(|(_, rest)| rest.split_once("</pre>"));
    serde_json::from_str(seen.unwrap_or_else(|| panic!("{dom}")).0).unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_page_steps_through_its_games_at_desktop_and_phone_width() {
    let folder = Folder::new();
    let games = pgn(NAME, &"W".repeat(200), DRAW) + &pgn("Ann", "Bob", WITH_PASS);
    let rows = pipe_in(&folder, "review - --depth 2 --json --html page.html", games).quiet().rows();
    let page = folder.read("page.html");
    let lost = |row: &&Value| row["game"] == 1 && row["loss"].as_f64() > Some(0.0);
    let better: Vec<_> = rows.iter().filter(lost).map(|row| &row["best"]).collect();
    for width in [1200, 360] {
        let seen = visit(&folder, &page, width);
        let steps = json!({
            "start": "2-2 last: legal:d3,c4,f5,e6",
            "right arrow": "4-1 last:f5 legal:f4,d6,f6",
            "board": "3-3 last:d6 legal:c3,c4,c5,c6,c7",
            "previous": "4-1 last:f5 legal:f4,d6,f6",
            "end key": "31-31 last:h1 legal:",
            "past the end": "31-31 last:h1 legal:",
            "move list": "3-3 last:d6 legal:c3,c4,c5,c6,c7",
            "graph": "2-2 last: legal:d3,c4,f5,e6",
            "second game before its pass": "8-4 last:c1 legal:e3,f6",
        });
        assert_eq!(seen["steps"], steps);
        assert_eq!(seen["better"], json!(better));
        assert_eq!(seen["name"], format!("2 {NAME}"));
        assert!(seen["marked"].as_u64() > Some(0) && seen["marked"] == seen["dots"], "{seen}");
        assert_eq!((&seen["errors"], &seen["overflow"]), (&json!([]), &json!(0)));
        assert_eq!((&seen["players"], &seen["outside"]), (&json!(4), &json!(0)));
    }
}
