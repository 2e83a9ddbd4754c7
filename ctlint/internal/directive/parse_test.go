package directive

import (
	"reflect"
	"strings"
	"testing"
)

var parseTests = []struct {
	text string
	want *comment
	err  string
}{
	{text: "// prose about //ct:secret"},
	{text: "//\t//ct:secret quoted"},
	{text: "// ct: the ciphertext"},
	{text: "//ct:secret", want: &comment{verb: secret}},
	{text: "//ct:public a,b,\treturn // why", want: &comment{verb: public, names: []string{"a", "b", "return"}}},
	{text: "//ct:vartime see https://example.com", want: &comment{verb: varTime, reason: "see https://example.com"}},
	{text: "//ct:strict", want: &comment{verb: strict}},
	{text: "//ct:ignore call  it is exported", want: &comment{verb: ignore, names: []string{"call"}, reason: "it is exported"}},
	{text: "//ct:assume a/b.Key secret", want: &comment{verb: assume, names: []string{"a/b.Key"}}},
	{text: "//ct:assume a/b.T.M constant audited", want: &comment{verb: assume, names: []string{"a/b.T.M"}, reason: "audited"}},
	{text: "//ct:ignore call", err: "reason"},
	{text: "//ct:ignore directive why not", err: "one of the rules"},
	{text: "//ct:ignore", err: "one of the rules"},
	{text: "//ct:assume a/b.F constant", err: "REASON"},
	{text: "//ct:assume a/b.Key public", err: "NAME secret"},
	{text: "// ct:ignore call why", err: "malformed"},
	{text: "//ct:strict yes", err: "no argument"},
	{text: "//ct:secret a b", err: "commas"},
	{text: "//ct:secret a,", err: "commas"},
	{text: "//ct:declassify // why", err: "reason"},
	{text: "//ct:Secret", err: "unknown"},
	{text: "//ct: secret", err: "unknown"},
	{text: "// ct:secret k", err: "malformed"},
	{text: "// ct: secret k", err: "malformed"},
	{text: "/*ct:secret*/", err: "malformed"},
}

func TestParse(t *testing.T) {
	for _, test := range parseTests {
		got, err := parse(test.text)
		if !reflect.DeepEqual(got, test.want) || (err != nil) != (test.err != "") || err != nil && !strings.Contains(err.Error(), test.err) {
			t.Errorf("parse(%q) = %v, %v; want %v, %q", test.text, got, err, test.want, test.err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parse(text); strings.HasPrefix(text, "//ct:") && (c == nil) == (err == nil) {
			t.Errorf("parse(%q) = %v, %v; want a directive or an error", text, c, err)
		}
	})
}
