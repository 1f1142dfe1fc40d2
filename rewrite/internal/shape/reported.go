package shape

const saying = "said says noted notes added adds admitted admits admit argued argues explained explains reported reports warned warns " +
	"concluded conclude concludes insisted insists insist maintained maintains claimed claims claim confirmed wrote writes " +
	"say state states stated announced believe believes estimate estimates found testified suggest suggests argue report warn note " +
	"predict predicts predicted acknowledged conceded observed recalled stressed promised"

const longestSpeaker = 6

func (s *sentence) reported() {
	if s.says(0, `"`) {
		s.quotationLast()
		return
	}
	s.speakerFirst()
	s.speakerLast()
}

// isSpeaker reports whether r is someone and their verb of saying, as in "critics argue" or "she told us".
func (s *sentence) isSpeaker(r stretch) bool {
	verb := s.firstFinite(r)
	tells := s.says(verb, "told tells assured reminded informed") && verb+1 < r.to && !s.hasTag(stretch{verb, r.to}, "IN", "TO")
	return r.len() <= longestSpeaker && s.isClause(r) && !s.has(r, negations+" , and but so") && (verb == r.to-1 && s.says(verb, saying) || tells)
}

// speakerFirst handles "The bug is rare, the tester noted" and "The bug, the tester noted, is rare".
func (s *sentence) speakerFirst() {
	offer := func(speaker stretch, said ...part) {
		s.offer("Lead with the speaker", stresses, s.take(speaker), phrase("SBAR", s.fresh("IN", "that"), phrase("S", said...)))
	}
	if comma := s.find(s.rest(s.end-longestSpeaker-1), ","); comma > 0 && s.isSpeaker(s.rest(comma+1)) && s.isClause(stretch{0, comma}) {
		offer(s.rest(comma+1), s.words(0, comma))
	} else if open, closing := s.aside(); open > 0 && s.isSpeaker(stretch{open + 1, closing}) {
		offer(stretch{open + 1, closing}, s.words(0, open), s.take(s.rest(closing+1)))
	}
}

// speakerLast handles "The tester noted that the bug is rare".
func (s *sentence) speakerLast() {
	for end := 2; end <= longestSpeaker && end < s.end; end++ {
		speaker, said := stretch{0, end}, s.rest(end)
		if s.says(end, "that") {
			said.from++
		} else if !s.says(end-1, "say says said") || !s.startsSubject(end) {
			continue
		}
		// "She said that she was ill" turns well, but not "The chef said that he was ill".
		earlyPronoun := s.has(said, "he she they it") && !s.leaves[0].Is("PRP")
		if s.isSpeaker(speaker) && !s.leaves[0].Is("IN", "RB", "CC") && s.isClause(said) && !s.has(said, "that , ;") && !earlyPronoun {
			s.offer("Lead with what was said", varies, s.take(said), s.comma(), s.take(speaker))
			return
		}
	}
}

// quotationLast handles `"We are staying," said the chief`.
func (s *sentence) quotationLast() {
	closing := s.find(s.rest(1), `"`)
	speaker := s.rest(closing + 1)
	if closing < 2 || !s.says(closing-1, ",") || !s.says(s.end, ".") || s.has(speaker, `" ,`) {
		return
	}
	lead := s.take(speaker)
	if s.says(speaker.from, saying) && s.head(speaker) > 0 && s.firstFinite(s.rest(speaker.from+1)) < 0 && !s.has(speaker, "on in at after") {
		lead = append(s.take(s.rest(speaker.from+1)), s.leaves[speaker.from])
	} else if !s.isSpeaker(speaker) {
		return
	}
	s.add("Lead with the speaker", stresses, phrase("S", lead, s.comma(), s.words(0, closing-1), s.stop(), s.words(closing, closing+1)))
}
