package policy

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A word that is passed to encoding/binary shows in goroutine dumps unless the call is inlined,
// which in generic code it may not be. On 386 every argument is on the stack.
func TestWordsAreStoredInline(t *testing.T) {
	testutil.Full(t)
	program, build := filepath.Join(t.TempDir(), "ctcrypto"), shell{t, ".", []string{"GOARCH=386"}}
	build.run("go", "build", "-o", program, "./cmd/ctcrypto")
	store := regexp.MustCompile(`CALL encoding/binary\.\w+\.(Put|Append)Uint`)
	functions := strings.Split(build.run("go", "tool", "objdump", "-s", "^"+module, program), "\nTEXT ")
	if len(functions) < 1000 {
		t.Fatalf("only %d functions are listed", len(functions))
	}
	for _, listing := range functions {
		if name, _, _ := strings.Cut(listing, "\n"); store.MatchString(listing) && !strings.Contains(name, module+"/cmd/") {
			t.Errorf("%s calls encoding/binary with a word", name)
		}
	}
}
