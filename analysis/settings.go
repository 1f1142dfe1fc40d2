package analysis

import "slices"

// Settings are the choices in force for one file. The zero value behaves like [DefaultSettings].
type Settings struct {
	Audience Audience
	Tone     Tone
	Strength Strength
	// Templates holds the writer's own restructure templates, in brackets, by name.
	Templates map[string]string

	// Allow lists words and phrases never to flag; Ban lists those always to flag and
	// never to suggest. Both are in lower case, and no entry is in both.
	Allow, Ban []string

	// CheckQuotes turns on findings in quotations, and CheckComments in source code's comments.
	CheckQuotes, CheckComments bool

	// SkipPreparation stops an editor's server from preparing rewrites in idle time.
	SkipPreparation bool

	// Model is a folder from "reword train", and Base the folder of a base model.
	// Each is an absolute path, or empty for the one that Reword ships or fetches.
	Model, Base string

	severities map[string]Severity
	dismissed  []string // see Sentence.Dismissal
}

// Audience says who will read the text, and so how hard a word must be to get flagged.
type Audience string

// The audiences, from the one that gets the most findings to the one that gets the fewest.
const (
	AudiencePlain     Audience = "plain"
	AudienceGeneral   Audience = "general"
	AudienceTechnical Audience = "technical"
	AudienceAcademic  Audience = "academic"
)

// Tone says how formal the text should be, and so how casual a word must be to get flagged.
type Tone string

// The tones. Casual text gets no informal-word findings.
const (
	ToneCasual  Tone = "casual"
	ToneNeutral Tone = "neutral"
	ToneFormal  Tone = "formal"
)

// Strength says how far a rewrite may go.
type Strength string

// The strengths. A careful rewrite makes only the edits that are surely sound; a bold one also splits and cuts.
const (
	StrengthCareful  Strength = "careful"
	StrengthBalanced Strength = "balanced"
	StrengthBold     Strength = "bold"
)

// Severity says how much a rule's findings matter. A greater value matters more.
type Severity int

// The severities. A rule that is off has no findings.
const (
	SeverityOff Severity = iota
	SeverityHint
	SeverityInfo
	SeverityWarning
	SeverityError
)

var severityNames = []string{"off", "hint", "info", "warning", "error"}

// String returns the severity as a settings file spells it.
func (s Severity) String() string {
	if s < SeverityOff || s > SeverityError {
		return "unknown"
	}
	return severityNames[s]
}

// ParseSeverity is the inverse of [Severity.String].
func ParseSeverity(name string) (Severity, error) {
	name, err := oneOf(name, severityNames...)
	if err != nil {
		return SeverityOff, err
	}
	return Severity(slices.Index(severityNames, name)), nil
}

// The rules, as findings, settings and ignore comments name them.
const (
	RuleComplexWord  = "complex-word"
	RuleInformalWord = "informal-word"
	RuleHardSentence = "hard-sentence"
)

// An underline beneath a whole sentence would drown those on its words, so hard-sentence is a hint.
var defaultSeverities = map[string]Severity{
	RuleComplexWord:  SeverityInfo,
	RuleInformalWord: SeverityInfo,
	RuleHardSentence: SeverityHint,
}

// DefaultSettings returns the settings that apply where nothing is set.
func DefaultSettings() Settings {
	return Settings{Audience: AudienceGeneral, Tone: ToneNeutral}
}

// Severity returns the severity of a rule's findings.
func (s Settings) Severity(rule string) Severity {
	if severity, ok := s.severities[rule]; ok {
		return severity
	}
	return defaultSeverities[rule]
}
