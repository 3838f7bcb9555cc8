//! The documents, and the search over them. No charset reaches this far.

pub struct Document {
    pub language: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

const DOCUMENTS: &[Document] = &[
    Document {
        language: "zh-CN",
        title: "搜索的秘密",
        text: "Google 搜索中文网页时，先把每种编码都转换成 Unicode。",
    },
    Document {
        language: "zh-TW",
        title: "大五碼",
        text: "許多舊的繁體中文網站仍然使用 Big5 編碼。",
    },
    Document {
        language: "ja",
        title: "漢字の話",
        text: "中国語の文章を「中文」と呼びます。この本は ¥980 です。",
    },
    Document {
        language: "ko",
        title: "한글 검색",
        text: "오래된 한국어 웹 페이지는 EUC-KR 인코딩을 씁니다.",
    },
    Document {
        language: "en",
        title: "Q&A: <b> and 😀",
        text: "A page can show any character, if need be as a reference.",
    },
];

/// The documents that hold every word, in any letter case.
pub fn matching(words: &str) -> Vec<&'static Document> {
    let words = words.to_lowercase();
    let holds_all = |document: &&Document| {
        let text = format!("{} {}", document.title, document.text).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    DOCUMENTS.iter().filter(holds_all).collect()
}
