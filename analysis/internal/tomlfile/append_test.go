package tomlfile

import (
	"reflect"
	"testing"
	"unicode/utf8"
)

var appendCases = []struct{ before, after string }{
	{"", "allow = [\"new\"]\n"},
	{"tone = 'formal' # why", "tone = 'formal' # why\nallow = [\"new\"]\n"},
	{"allow = [] # none [yet]\n", "allow = [\"new\"] # none [yet]\n"},
	{"\"allow\" = ['a]', \"#b\"]\n", "\"allow\" = ['a]', \"#b\", \"new\"]\n"},
	{"allow = ['a',]\n", "allow = ['a', \"new\",]\n"},
	{"allow = [\n  'a', # why\n  # 'b',\n]\n", "allow = [\n  'a', # why\n  \"new\",\n  # 'b',\n]\n"},
	{"allow = [\n  'a' # why\n]\n", "allow = [\n  'a', \"new\" # why\n]\n"},
	{"\uFEFFallow = [\r\n\t'a',\r\n]\r\n", "\uFEFFallow = [\r\n\t'a',\r\n\t\"new\",\r\n]\r\n"},
	{"# allow = ['x']\n\n# Blog\n[[override]]\nallow = ['a']\n", "# allow = ['x']\n\nallow = [\"new\"]\n\n# Blog\n[[override]]\nallow = ['a']\n"},
	{"a = '''\n# b'''\n[t]\n", "a = '''\n# b'''\nallow = [\"new\"]\n\n[t]\n"},
}

func TestAppendKeepsCommentsAndLayout(t *testing.T) {
	for _, c := range appendCases {
		file, err := Parse("test", []byte(c.before))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := file.Append("allow", "new"); err != nil || string(got) != c.after {
			t.Errorf("%q:\ngot  %q, %v\nwant %q", c.before, got, err, c.after)
		}
	}
}

func FuzzAppendChangesOnlyItsList(f *testing.F) {
	for _, c := range appendCases {
		f.Add(c.before, "a \"b\" \\ <c>\n\x7f")
	}
	f.Fuzz(func(t *testing.T, content, item string) {
		before, err := Parse("test", []byte(content))
		if err != nil || !utf8.ValidString(item) {
			return
		}
		old, present := before.Values["allow"]
		list, ok := Strings(old)
		data, err := before.Append("allow", item)
		if present && !ok {
			if err == nil {
				t.Fatal("appended to what is not a list of strings")
			}
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		after, err := Parse("test", data)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := Strings(after.Values["allow"]); !reflect.DeepEqual(got, append(list, item)) {
			t.Errorf("the list is %q", got)
		}
		if _, ok := before.Values["allow"]; !ok && len(after.Values) != len(before.Values)+1 {
			t.Errorf("%v became %v", before.Values, after.Values)
		}
	})
}
