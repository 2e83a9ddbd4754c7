package policy

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// whoseHashes prints the type that package crypto gives for each hash, and checks
// that it computes what the library's own function of that name does.
const whoseHashes = `package main

import (
	"crypto"
	"fmt"
	"reflect"

	"` + module + `/hash/sha1"
	"` + module + `/hash/sha256"
	"` + module + `/hash/sha3"
	"` + module + `/hash/sha512"
	%s
)

func main() {
	for h, want := range map[crypto.Hash]any{
		crypto.SHA1: sha1.Sum(nil), crypto.SHA224: sha256.Sum224(nil), crypto.SHA256: sha256.Sum256(nil),
		crypto.SHA384: sha512.Sum384(nil), crypto.SHA512: sha512.Sum512(nil),
		crypto.SHA512_224: sha512.Sum512_224(nil), crypto.SHA512_256: sha512.Sum512_256(nil),
		crypto.SHA3_224: sha3.Sum224(nil), crypto.SHA3_256: sha3.Sum256(nil),
		crypto.SHA3_384: sha3.Sum384(nil), crypto.SHA3_512: sha3.Sum512(nil),
	} {
		if fmt.Sprint(h.New().Sum(nil)) != fmt.Sprint(want) {
			panic(h.String() + " is another function")
		}
		fmt.Println(reflect.TypeOf(h.New()).Elem().PkgPath())
	}
}
`

func TestHashesAreRegisteredWhereGosAreAbsent(t *testing.T) {
	goCommand, root := testutil.Program(t, "go"), shell{t, ".", nil}
	const hashes, gos = 11, `_ "crypto/sha1"; _ "crypto/sha256"; _ "crypto/sha3"; _ "crypto/sha512"`
	for _, c := range []struct {
		imports string
		ours    int
	}{{"", hashes}, {`_ "crypto/sha256"`, hashes - 2}, {gos, 0}} {
		dir := t.TempDir()
		shell{t: t, dir: dir}.write("main.go", fmt.Sprintf(whoseHashes, c.imports))
		out := root.run(goCommand, "run", filepath.Join(dir, "main.go"))
		if strings.Count(out, module) != c.ours || len(strings.Fields(out)) != hashes {
			t.Errorf("importing %q, want %d of ours among:\n%s", c.imports, c.ours, out)
		}
	}
}
