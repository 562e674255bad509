//! From a statement as it was pasted or saved to one plain form: `a_{i} ≤ 2e5`.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Compiles the pattern once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the tests use every pattern")
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

/// How deep braces, or subscripts of subscripts, are followed.
const NESTING: usize = 3;

/// LaTeX commands and HTML entities, by what they stand for. Other commands are dropped.
const SYMBOLS: [(&str, &str); 25] = [
    ("≤", "le leq leqslant leqq"),
    ("≥", "ge geq geqslant geqq"),
    ("≠", "ne neq"),
    ("<", "lt"),
    (">", "gt"),
    ("*", "cdot times middot sdot"),
    ("…", "dots ldots cdots dotsc dotsb hellip"),
    ("⋮", "vdots"),
    ("∑", "sum"),
    ("⇒", "Rightarrow implies"),
    ("∈", "in isin"),
    ("|", "vert lvert rvert mid"),
    ("(", "lfloor"),
    (")", "rfloor"),
    (" min", "min"),
    (" max", "max"),
    ("l", "ell"),
    ("alpha", "alpha"),
    ("beta", "beta"),
    ("gamma", "gamma"),
    ("\"", "quot ldquo rdquo laquo raquo"),
    ("&", "amp"),
    (" — ", "mdash ndash"),
    ("-", "minus"),
    ("\n- ", "item"),
];

/// Signs that are written in several ways.
const VARIANTS: [(&str, &str); 14] = [
    ("≤", "≦⩽"),
    ("≥", "≧⩾"),
    ("*", "×·⋅∗"),
    ("-", "−‐"),
    ("…", "⋯"),
    ("\"", "“”«»`"),
    ("'", "‘’′"),
    ("(", "⌊（"),
    (")", "⌋）"),
    ("|", "∣"),
    ("l", "ℓ"),
    ("alpha", "α"),
    ("beta", "β"),
    ("gamma", "γ"),
];

static RAISED: LazyLock<Vec<char>> = LazyLock::new(|| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().collect());

pub fn of(statement: &str) -> String {
    let mut text = statement.replace("\r\n", "\n").replace('\r', "\n");
    text = without_html(&text);
    text = with_stacked_scripts(&text);
    text = with_plain_letters(&text);
    let is_marked_up = pattern!(r"\$[^$]*\\(le|lt)|[0-9]\^").is_match(&text);
    text = without_latex(&text);
    text = without_doubles(&text);
    text = with_plain_signs(&text);
    if !is_marked_up {
        text = with_lost_scripts(&text);
    }
    with_short_numbers(&text)
}

fn replace(text: &str, pattern: &Regex, with: &str) -> String {
    pattern.replace_all(text, with).into_owned()
}

fn symbol(name: &str) -> Option<&'static str> {
    let found = SYMBOLS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
    found.map(|(symbol, _)| *symbol)
}

fn without_html(text: &str) -> String {
    let mut text = replace(text, pattern!(r"<sup[^>]*>"), "^{");
    text = replace(&text, pattern!(r"<sub[^>]*>"), "_{");
    text = replace(&text, pattern!(r"</su[bp]>"), "}");
    text = replace(&text, pattern!(r"<li>"), "\n- ");
    text = replace(&text, pattern!(r"</?code>"), "\"");
    text =
        replace(&text, pattern!(r#"</?(p|div|br|h[1-6]|ul|ol|pre|tr)( \w+="[^"]*")* ?/?>"#), "\n");
    text = replace(
        &text,
        pattern!(r#"</?(span|i|b|em|strong|var|li|tt|img|a|section)( [\w-]+="[^"]*")* ?/?>"#),
        "",
    );
    let entity = |found: &Captures| {
        let numbered =
            found[1].strip_prefix('#').and_then(|code| char::from_u32(code.parse().ok()?));
        numbered.map_or_else(|| symbol(&found[1]).unwrap_or(" ").to_owned(), String::from)
    };
    pattern!(r"&(#?\w+);").replace_all(&text, entity).into_owned()
}

/// A browser copies each script of a KaTeX formula onto a line of its own.
fn with_stacked_scripts(text: &str) -> String {
    let mut text = replace(text, pattern!("\n?\u{e020}\n? ?="), "≠");
    // A fraction has its denominator first.
    text = replace(
        &text,
        pattern!("([^\\w\n]) ?\n(\\d)\n([^\n\u{200b}]{1,24})\n\u{200b}\n ?"),
        "$1($3)/$2",
    );
    for _ in 0..NESTING {
        text = replace(&text, pattern!("(\\S) ?\n([^\n]{1,24})\n\u{200b}\n ?"), "${1}_{$2}");
        text = replace(&text, pattern!("(\\w) \n([^\n ]{1,12})\n\n "), "${1}_{$2}");
    }
    text = replace(&text, pattern!("(\\w) \n([^\n ]{1,8})\n "), "$1^{$2}");
    replace(&text, pattern!("([≤<×−] ?10)\n(\\d\\d?)\n"), "$1^{$2}")
}

fn with_plain_letters(text: &str) -> String {
    const ITALIC_A: u32 = 0x1d434;
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let mut plain = String::new();
    for letter in text.chars() {
        let italic =
            u32::from(letter).checked_sub(ITALIC_A).and_then(|at| LETTERS.get(at as usize));
        if let Some(&byte) = italic {
            plain.push(byte.into());
        } else if let Some(digit) = RAISED.iter().position(|&raised| raised == letter) {
            plain += &format!("^{{{digit}}}");
        } else if letter == 'ℎ' {
            plain.push('h');
        } else if letter.is_whitespace() && letter != '\n' {
            plain.push(' ');
        } else if !letter.is_control() && letter != '\u{200b}' || letter == '\n' {
            plain.push(letter);
        }
    }
    plain.replace("}^{", "")
}

fn without_latex(text: &str) -> String {
    let mut text = text.to_owned();
    if text.contains("\\section") || text.contains("\\begin") {
        text = replace(&text, pattern!(r"(?m)(^|[^\\])%.*"), "$1");
        text =
            with_macros_expanded(&text).replace('~', " ").replace("``", "\"").replace("''", "\"");
    }
    text = replace(
        &text,
        pattern!(
            r"\\(?:(?:sub)?section\*?|begin)\{(Input[^}]*|Output[^}]*)\}|\\(Input|Output)File"
        ),
        "\n$1$2\n",
    );
    text = replace(&text, pattern!(r"\\(?:sub)?section\*?\{([^}]*)\}"), "\n# $1\n");
    text = replace(
        &text,
        pattern!(
            r"\\(begin|end|hspace|vspace|includegraphics(\[[^\]]*\])?|ref|label|color)\{[^}]*\}"
        ),
        " ",
    );
    text = replace(&text, pattern!(r"\\(?:texttt|tt|t|mathtt)\{([^{}]*)\}"), "\"$1\"");
    text = replace(&text, pattern!(r"\\sum(\\limits)?(_\{[^}]*\}|_\w)?(\^\{[^}]*\}|\^\w)?"), "∑ ");
    text = replace(&text, pattern!(r"\\not ?="), "≠");
    text = replace(&text, pattern!(r"\\verb\|([^|]*)\|"), "\"$1\"");
    for _ in 0..NESTING {
        text = replace(&text, pattern!(r"(\d) ?(?:\\[,;! ] ?|\{,\})(\d\d\d)"), "$1$2");
        text = replace(&text, pattern!(r"\\(?:text|math|operatorname)[a-z]*\{([^{}]*)\}"), "$1");
        text = replace(
            &text,
            pattern!(r"\\[dt]?frac ?\{((?:[^{}]|\{[^{}]*\})*)\} ?\{([^{}]*)\}"),
            "($1)/($2)",
        );
    }

    text = replace(&text, pattern!(r"\\[,;:! \\()\[\]]"), " ");
    text = replace(&text, pattern!(r"\\([#%&_{}*|.<>-])"), "$1");
    let command = |found: &Captures| symbol(&found[1]).unwrap_or(" ");
    text = pattern!(r"\\([A-Za-z]+)").replace_all(&text, command).into_owned();
    text.replace('$', "").replace("**", "")
}

fn with_macros_expanded(text: &str) -> String {
    const MOST_MACROS: usize = 50;
    let definition = pattern!(r"\\(?:re)?newcommand\{?\\(\w+)\}?\{(.{0,60})\}");
    let macros: Vec<Captures> = definition.captures_iter(text).take(MOST_MACROS).collect();
    let expand = |found: &Captures| match macros.iter().find(|it| it[1] == found[1]) {
        Some(defined) => defined[2].to_owned(),
        None => found[0].to_owned(),
    };
    pattern!(r"\\([A-Za-z]+)").replace_all(&replace(text, definition, ""), expand).into_owned()
}

/// Some browsers copy each formula twice: `nn (1≤n≤91≤n≤9)`.
fn without_doubles(text: &str) -> String {
    let pieces = || text.split_inclusive([' ', '\n']);
    if !pieces().any(|piece| piece.contains('≤') && single(piece).is_some()) {
        return text.to_owned();
    }
    pieces().map(|piece| single(piece).unwrap_or_else(|| piece.to_owned())).collect()
}

fn single(piece: &str) -> Option<String> {
    const MOST_AROUND: usize = 6;
    let letters: Vec<char> = piece.chars().collect();
    let is_edge = |at: usize| {
        !(letters[at - 1].is_alphanumeric()
            && letters.get(at).is_some_and(|it| it.is_alphanumeric()))
    };
    for around in 0..=MOST_AROUND.min(letters.len().saturating_sub(2)) {
        for start in 0..=around.min(2) {
            let end = letters.len() - (around - start);
            let (first, second) = letters[start..end].split_at((end - start) / 2);
            let is_formula = first.iter().any(|it| it.is_alphanumeric());
            if first == second && is_formula && (start == 0 || is_edge(start)) && is_edge(end) {
                return Some(letters[..start].iter().chain(first).chain(&letters[end..]).collect());
            }
        }
    }
    None
}

fn with_plain_signs(text: &str) -> String {
    let mut text = text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠");
    for (sign, variants) in VARIANTS {
        text = text.replace(|letter| variants.contains(letter), sign);
    }
    text = replace(&text, pattern!(r"\. ?\. ?\.\.?"), "…");
    text = replace(&text, pattern!(r"([\w}])\.\.(\w)"), "$1…$2");
    text = replace(&text, pattern!(r"---?|–"), "—");
    text = replace(&text, pattern!(r"([(≤<] ?)— ?(\d)"), "$1-$2");
    text = replace(&text, pattern!(r"(?m)^ *(> ?)+"), "");
    text = replace(&text, pattern!(r"(?m)^ *[*•] +"), "- ");
    text = replace(&text, pattern!("\"[\"']+"), "\"");
    text = replace(&text, pattern!(r" +"), " ");
    // `200 000` and `1,000`, but not `1 ≤ n ≤ 9, 100 ≤ m`.
    let joined = |found: &Captures| found[0].replace([' ', ','], "");
    pattern!(r"\b\d{1,3}(?:(?:,\d\d\d)*,000|(?:,\d\d\d){2,}|(?: \d\d\d)* \d00|(?: \d\d\d){2,}|,[2-9]\d0)\b")
        .replace_all(&text, joined)
        .into_owned()
}

/// `105` was 10^5, and `ai,j` was `a_{i,j}`.
fn with_lost_scripts(text: &str) -> String {
    let mut text = replace(text, pattern!(r"\b10([2-9]|1[0-8])\b"), "10^{$1}");
    text = replace(
        &text,
        pattern!(r"\b10(100|1000|10000|[125]00000|1000000)\b([^,0-9]|$)"),
        "10^{$1}$2",
    );
    text = replace(&text, pattern!(r"\b10-([1-9]|1[0-2])\b"), "10^{-$1}");
    text = replace(&text, pattern!(r"(< ?)2(1[0-9]|[236][0-4]|2[5-9]|40)\b"), "${1}2^{$2}");
    text = replace(&text, pattern!(r"\b2([1-6][0-9])( ?- ?1)\b"), "2^{$1}$2");
    text = replace(&text, pattern!(r"([≤-] ?)2(3[0-2]|6[0-4])\b"), "${1}2^{$2}");
    text = replace(&text, pattern!(r"\b([A-Za-z])i, ?([12])\b([^≤< ])"), "${1}_{i,$2}$3");
    replace(
        &text,
        pattern!(r"\b([A-Za-z])i, ?([jmn])\b([^≤<]|[≤<] ?\d|[≤<] ?[nmk]\b)"),
        "${1}_{i,$2}$3",
    )
}

fn with_short_numbers(text: &str) -> String {
    let mut text = replace(text, pattern!(r"\{(\d+)\} ?\^"), "$1^");
    text =
        replace(&text, pattern!(r"\b10 ?\^ ?(?:\{ ?(-?\d+) ?\}|\((-?\d+)\)|(-?\d+))"), "1e$1$2$3");
    text = replace(&text, pattern!(r"\b([\d.]+) ?[*x] ?1e"), "${1}e");
    text = replace(&text, pattern!(r"\^ ?\{(\w+)\}"), "^$1");
    text = replace(&text, pattern!(r"\^ ?\{([^{}]*)\}"), "^($1)");
    text = replace(&text, pattern!(r"(\w)\[([\w+-]+)\]\[([\w+-]+)\]"), "${1}_{$2,$3}");
    replace(&text, pattern!(r"(\w)\[([\w+,-]+)\]"), "${1}_{$2}")
}
