package trace

import "testing"

func TestIsStandard(t *testing.T) {
	for _, c := range []struct {
		file, root string
		want       bool
	}{
		{"/go/src/bytes/bytes.go", "/go/src/", true},
		{"/src/mac/verify.go", "/go/src/", false},
		{"bytes/bytes.go", "", true},
		{"example.com/mac/verify.go", "", false},
	} {
		if got := isStandard(c.file, c.root); got != c.want {
			t.Errorf("isStandard(%q, %q) = %v", c.file, c.root, got)
		}
	}
}
