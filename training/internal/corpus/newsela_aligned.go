package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	documentName = regexp.MustCompile(`^DOC(\d+)$`)
	versionName  = regexp.MustCompile(`^[A-Za-z]\d$`)
)

// Zhang and Lapata train on the first 1,070 documents, tune on the next 30 and test on the last 30.
const lastTrainingDocument, lastDevDocument = 1070, 1100

func isNewselaAligned(r record) bool {
	return documentName.MatchString(r.cell(0)) && versionName.MatchString(r.cell(1)) && versionName.MatchString(r.cell(2))
}

// parseNewselaAligned reads Xu et al.'s file, which gives each part of a split sentence its own row.
func parseNewselaAligned(name string, records []record) (contents, error) {
	const complexColumn, simpleColumn = 3, 4
	c := contents{layout: "Newsela, aligned sentences", task: simplify}
	var parts []string
	for i, r := range records {
		if !isNewselaAligned(r) || len(r.cells) > simpleColumn+1 {
			return c, fmt.Errorf("%s:%d: want a document, two versions and two sentences, between tabs", name, r.line)
		}
		if !slices.Contains(parts, r.cell(simpleColumn)) {
			parts = append(parts, r.cell(simpleColumn))
		}
		if i+1 < len(records) && len(records[i+1].cells) > complexColumn && len(r.cells) > complexColumn &&
			slices.Equal(r.cells[:simpleColumn], records[i+1].cells[:simpleColumn]) {
			continue
		}
		to := train
		if document, _ := strconv.Atoi(strings.TrimPrefix(r.cell(0), "DOC")); document > lastDevDocument {
			to = test
		} else if document > lastTrainingDocument {
			to = dev
		}
		c.addOrSkip(to, r.cell(complexColumn), strings.Join(parts, " "))
		parts = nil
	}
	return c, nil
}

// A numberedSentence is one that Jiang et al. call by a name such as some-slug.en-1-0-2.
type numberedSentence struct {
	version            string // with its article
	paragraph, ordinal int
	text               string
}

var sentenceID = regexp.MustCompile(`^(.+-\d+)-(\d+)-(\d+)$`)

func numbered(id, text string) (s numberedSentence, ok bool) {
	match := sentenceID.FindStringSubmatch(id)
	if match == nil {
		return s, false
	}
	s.version, s.text = match[1], text
	s.paragraph, _ = strconv.Atoi(match[2])
	s.ordinal, _ = strconv.Atoi(match[3])
	return s, true
}

func (s numberedSentence) compare(other numberedSentence) int {
	return cmp.Or(cmp.Compare(s.version, other.version), cmp.Compare(s.paragraph, other.paragraph), cmp.Compare(s.ordinal, other.ordinal))
}

type link struct{ complex, simple numberedSentence }

// addLinks joins the parts of a split sentence. It leaves out a sentence that was
// merged with another, whose target says things that it does not.
func (c *contents) addLinks(to split, links []link) {
	slices.SortFunc(links, func(a, b link) int { return cmp.Or(a.complex.compare(b.complex), a.simple.compare(b.simple)) })
	links = slices.Compact(links)
	inVersion := func(l link) link { return link{numberedSentence{version: l.complex.version}, l.simple} }
	origins := map[link]int{}
	for _, l := range links {
		origins[inVersion(l)]++
	}
	for len(links) > 0 {
		first, merged := links[0], false
		var parts []string
		for ; len(links) > 0 && links[0].complex == first.complex && links[0].simple.version == first.simple.version; links = links[1:] {
			parts, merged = append(parts, links[0].simple.text), merged || origins[inVersion(links[0])] > 1
		}
		if !merged {
			c.addOrSkip(to, first.complex.text, strings.Join(parts, " "))
		}
	}
}

const autoAlignment = "sentence_alignment"

func parseNewselaAuto(name string, data []byte) (contents, error) {
	c := contents{layout: "Newsela-Auto", task: simplify}
	var articles map[string]map[string]json.RawMessage
	if err := json.Unmarshal(data, &articles); err != nil {
		return c, fmt.Errorf("%s: not Newsela-Auto's JSON: %w", name, err)
	}
	slugs := slices.Sorted(maps.Keys(articles))
	splits := splitArticles(slugs)
	for _, slug := range slugs {
		links, err := autoLinks(articles[slug])
		if err != nil {
			return c, fmt.Errorf("%s: article %q: %w", name, slug, err)
		}
		c.addLinks(splits[slug], links)
	}
	return c, nil
}

func autoLinks(article map[string]json.RawMessage) (links []link, err error) {
	texts := map[string]string{}
	var alignment [][2]string
	for key, value := range article {
		if key == autoAlignment {
			err = json.Unmarshal(value, &alignment)
		} else if _, notVersion := strconv.Atoi(key); notVersion == nil {
			err = json.Unmarshal(value, &texts)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, ids := range alignment {
		var sides [2]numberedSentence
		for i, id := range ids {
			text, held := texts[id]
			var ok bool
			if sides[i], ok = numbered(id, text); !ok || !held {
				return nil, fmt.Errorf("it aligns %q, which is none of its sentences", id)
			}
		}
		links = append(links, link{sides[0], sides[1]})
	}
	return links, nil
}

const notAligned = "notAligned"

func isNewselaManual(r record) bool {
	return slices.Contains([]string{"aligned", "partialAligned", notAligned}, r.cell(0)) && sentenceID.MatchString(r.cell(1)) && sentenceID.MatchString(r.cell(2))
}

// parseNewselaManual reads rows that have the simple side first.
func parseNewselaManual(name string, records []record) (contents, error) {
	c := contents{layout: "Newsela-Manual", task: simplify}
	var links []link
	for _, r := range records {
		if r.cell(0) == notAligned {
			continue
		}
		if !isNewselaManual(r) || len(r.cells) > 5 {
			return c, fmt.Errorf("%s:%d: want a label, two identifiers and two sentences, between tabs", name, r.line)
		}
		simple, _ := numbered(r.cell(1), r.cell(3))
		hard, _ := numbered(r.cell(2), r.cell(4))
		links = append(links, link{hard, simple})
	}
	c.addLinks(unsplit, links)
	return c, nil
}
