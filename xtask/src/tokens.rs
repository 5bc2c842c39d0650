//! A rough split of text into tokens, for changing shaders without the help of the lexer under test.

/// Splits text into words, runs of blanks, strings, comments and single other characters. Joined, they give it back.
pub fn split(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |belongs: fn(char) -> bool| text.find(|character| !belongs(character));
        let length = match first {
            '/' if text.starts_with("//") => text.find('\n'),
            '/' if text.starts_with("/*") => text[2..].find("*/").map(|end| end + 4),
            '"' => text[1..].find(['"', '\n']).map(|end| end + 2),
            ' ' | '\t' => run(|character| matches!(character, ' ' | '\t')),
            _ if is_word_character(first) => run(is_word_character),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        tokens.push(token);
    }
    tokens
}

/// Whether a token is a name or a keyword.
pub fn is_identifier(token: &str) -> bool {
    token.starts_with(|character: char| character.is_alphabetic() || character == '_')
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
