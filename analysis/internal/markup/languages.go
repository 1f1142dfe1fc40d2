package markup

// Language is a programming language whose comments can be read.
type Language struct {
	Name        string
	LanguageIDs string // as editors send them
	FileNames   string // extensions and whole names, in lower case
	lexicon     lexicon
}

// Syntax reads the language's comments as plain text.
func (l Language) Syntax() Syntax { return l.lexicon.syntax() }

var (
	slashes    = []string{"//"}
	hash       = []string{"#"}
	dashes     = []string{"--"}
	slashStar  = quoting{opener: "/*", closer: "*/"}
	double     = quoting{opener: `"`, closer: `"`}
	single     = quoting{opener: `'`, closer: `'`}
	rawSingle  = quoting{opener: `'`, closer: `'`, raw: true}
	longDouble = quoting{opener: `"`, closer: `"`, multiline: true}
	longSingle = quoting{opener: `'`, closer: `'`, multiline: true}
	triple     = quoting{opener: `"""`, closer: `"""`, multiline: true}
	tripleOne  = quoting{opener: `'''`, closer: `'''`, multiline: true}
)

func rawString(opener, closer string) quoting { return quoting{opener, closer, true, true} }

// Languages lists the programming languages. Those with the same comments and strings share a row.
var Languages = []Language{
	{"go", "go", ".go", lexicon{lineComments: slashes, blockComment: slashStar, characters: true,
		strings: []quoting{double, rawString("`", "`")}}},
	{"c", "c cpp objective-c objective-cpp objc cuda-cpp cuda", ".c .h .cc .cpp .cxx .hh .hpp .cu", lexicon{lineComments: slashes, blockComment: slashStar, characters: true,
		strings: []quoting{rawString(`R"(`, `)"`), double}}},
	{"java", "java csharp cs", ".java .cs", lexicon{lineComments: slashes, blockComment: slashStar, characters: true,
		strings: []quoting{triple, rawString(`@"`, `"`), double}}},
	{"kotlin", "kotlin scala swift", ".kt .kts .scala .swift", lexicon{lineComments: slashes, blockComment: slashStar, nested: true, characters: true,
		strings: []quoting{rawString(`"""`, `"""`), double}}},
	{"dart", "dart groovy proto proto3 jsonc", ".dart .groovy .gradle .proto .jsonc", lexicon{lineComments: slashes, blockComment: slashStar,
		strings: []quoting{triple, tripleOne, double, single}}},
	{"rust", "rust", ".rs", lexicon{lineComments: slashes, blockComment: slashStar, nested: true, characters: true,
		strings: []quoting{rawString(`r##"`, `"##`), rawString(`r#"`, `"#`), rawString(`r"`, `"`), longDouble}}},
	{"javascript", "javascript javascriptreact typescript typescriptreact", ".js .jsx .mjs .cjs .ts .tsx .mts .cts", lexicon{lineComments: slashes, blockComment: slashStar, regexps: true,
		strings: []quoting{double, single, {opener: "`", closer: "`", multiline: true}}}},
	{"php", "php", ".php", lexicon{lineComments: []string{"//", "# "}, blockComment: slashStar, spaced: true, heredocs: true,
		strings: []quoting{longDouble, longSingle}}},
	{"css", "css scss less", ".css .scss .less", lexicon{lineComments: slashes, blockComment: slashStar, spaced: true,
		strings: []quoting{double, single}}},
	{"python", "python", ".py .pyi", lexicon{lineComments: hash, docstrings: true,
		strings: []quoting{triple, tripleOne, double, single}}},
	{"ruby", "ruby perl", ".rb .rake .pl .pm", lexicon{lineComments: hash, spaced: true, heredocs: true, regexps: true,
		strings: []quoting{double, single}}},
	{"shell", "shellscript sh bash zsh", ".sh .bash .zsh", lexicon{lineComments: hash, spaced: true, heredocs: true,
		strings: []quoting{longDouble, rawString(`'`, `'`)}}},
	{"hash", "yaml toml r julia elixir makefile make dockerfile cmake", ".yml .yaml .toml .r .jl .ex .exs .mk .cmake makefile dockerfile cmakelists.txt", lexicon{lineComments: hash, spaced: true,
		strings: []quoting{triple, tripleOne, double, rawSingle}}},
	{"lua", "lua", ".lua", lexicon{lineComments: dashes, blockComment: quoting{opener: "--[[", closer: "]]"},
		strings: []quoting{rawString("[==[", "]==]"), rawString("[=[", "]=]"), rawString("[[", "]]"), double, single}}},
	{"sql", "sql", ".sql", lexicon{lineComments: dashes, blockComment: slashStar,
		strings: []quoting{rawString(`'`, `'`), double}}},
	{"haskell", "haskell elm", ".hs .elm", lexicon{lineComments: []string{"-- "}, blockComment: quoting{opener: "{-", closer: "-}"}, nested: true, characters: true,
		strings: []quoting{double}}},
}
