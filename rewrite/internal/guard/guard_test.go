package guard

import (
	"strings"
	"testing"
)

func TestFaultyRewritesAreStopped(t *testing.T) {
	for _, c := range [][3]string{
		{"Utilize X1 prior to X2.", "Use X1 before X1.", "code or a link"},
		{"It weighs approximately 12 kg.", "It weighs about 21 kg.", "number 12 is lost"},
		{"It holds two hundred files.", "It holds one hundred and two files.", "number 200 is lost"},
		{"We spent 2 million of 3 billion.", "We spent 2 billion of 3 million.", "is lost"},
		{"Sales fell by 40%.", "Sales fell by half.", "number 40 is lost"},
		{"Three vehicles arrived.", "Four cars came.", "number 3 is lost"},
		{"Numerous people came.", "Ten people came.", "number 10 is new"},
		{"It costs $40 monthly.", "It costs 40 a month.", "dollar sign"},
		{"It fell to 5.", "It fell to -5.", "minus sign"},
		{"We require 2 servers for testing.", "We need servers to test.", "number 2 is lost"},
		{"Do not augment the limit.", "Increase the limit.", "negation is lost"},
		{"We inform users.", "We do not tell users.", "negation is new"},
		{"It fell to -5 overnight.", "It fell to 5 at night.", "minus sign"},
		{"Sales rose 8% annually.", "Sales rose 8 a year.", "percentage"},
		{"We notified Okafor.", "We told him.", `name "okafor" is lost`},
		{"We visited the capital.", "We went to Paris.", `name "paris" is new`},
		{"The kubelet terminates it.", "The node ends it.", `term "kubelet"`},
		{"Do not commence.", "Do start.", "negation is lost"},
		{"It is sufficient.", "It is not enough.", "negation is new"},
		{"The bridge is unsafe.", "The bridge is safe.", "opposites"},
		{"We utilize it.", "We utilizze it.", "not a word"},
		{"It is large and substantial.", "It is large and large.", "repeated"},
		{"We ship the new build today.", "We ship the new build today, we ship the new build today.", "repeated"},
		{`She called it "a substantial error".`, `She called it "a big error".`, "quotation"},
		{"Use it (if required).", "Use it (if needed.", "unpaired"},
		{"Is it sufficient?", "It is enough.", "question"},
		{"He purchased it.", "She bought it.", "gender"},
		{"It is an enormous dog.", "It is an big dog.", `"a" or "an"`},
		{"Restart the server, then check the logs for disk errors.", "Restart the server.", "left out"},
		{"He kept some political influence.", "He kept some influence.", `"political" is left out`},
		{`He has "too much work".`, "He has too much work.", "quotation marks"},
		{"It can fail.", "It fail.", `"can" is left out`},
		{"It failed.", "It failed because old network cables broke overnight.", "added"},
		{"Stop if load > limit.", "Stop if load < limit.", "sign"},
		{"We utilize it", "We use it | utilize = use", "sign"},
		{"We utilize it.", "We use it", "full stop"},
		{"It allows matching.", "It lets matching.", `"let"`},
		{"Hello.", "...", "no words"},
	} {
		if err := New(c[0], Options{}).Check(c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q as %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestCasualWritingKeepsItsNames(t *testing.T) {
	for source, rewrite := range map[string]string{"my pal works at NASA": "My friend works at home.", "Priyanka rocks": "She is good."} {
		if err := New(source, Options{Casual: true}).Check(rewrite); err == nil || !strings.Contains(err.Error(), "name") {
			t.Errorf("%q as %q: got %v", source, rewrite, err)
		}
	}
}

func TestSoundRewritesPass(t *testing.T) {
	casual := Options{Casual: true, Flagged: []string{"lol", "gr8", "bucks"}}
	for _, c := range []struct {
		source, rewrite string
		options         Options
	}{
		{"We are unable to utilize X1.", "We cannot use X1.", Options{}},
		{"The funds are insufficient.", "There is not enough money.", Options{}},
		{"It lacks 1,000 parts.", "It does not have 1000 parts.", Options{}},
		{"It is increasingly common.", "It is more and more common.", Options{}},
		{"Okafor's team commenced, and it took an hour.", "Okafor's team started. It took an hour.", Options{}},
		{"i dont have 2 go til jan 5 LOL", "I do not have to go until January 5.", casual},
		{"It was 40 bucks.", "It cost $40.", casual},
		{"It was, like, a mistake.", "It was a mistake.", casual},
		{"Generaly I was SO glad!?!", "Generally, I was very glad.", casual},
		{"THAT IS THE TACKIEST HAT!", "That is the most tasteless hat.", casual},
		{"that was gr8 :)", "That was great.", casual},
		{"Nobody's seen it, infact", "Nobody has seen it, in fact.", casual},
		{"We open the ticket.", "We open the zorblat.", Options{Taught: func(word string) bool { return word == "zorblat" }}},
	} {
		if err := New(c.source, c.options).Check(c.rewrite); err != nil {
			t.Errorf("%q as %q: %v", c.source, c.rewrite, err)
		}
	}
}

func FuzzASentenceIsAFaithfulRewriteOfItself(f *testing.F) {
	f.Add(`Dr. Lee's X1 didn't cost -5% (or $3.50), "he said" — an ünit?`, "other text")
	f.Fuzz(func(t *testing.T, sentence, other string) {
		source := New(sentence, Options{})
		_ = source.Check(other)
		if err := source.Check(sentence); err != nil && len(source.words) > 0 {
			t.Errorf("%q: %v", sentence, err)
		}
	})
}
