package curves_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const verifier = `package main

import (
	"fmt"
	"os"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

func main() {
	in := []byte(os.Args[1])
	a, _ := ecdsa.ParseCompressedPublicKey(ecdsa.P256(), in)
	b, _ := ed25519.NewPublicKey(in)
	fmt.Println(a, b, ecdsa.VerifyASN1(a%s, in, in), ed25519.Verify(b%[1]s, in, in))
}
`

func TestPrecomputeIsLinkedOnlyIfCalled(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	goTool, program := testutil.Program(t, "go"), filepath.Join(t.TempDir(), "verifier")
	for _, call := range []string{"", ".Precompute()"} {
		if err := os.WriteFile(program+".go", fmt.Appendf(nil, verifier, call), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command(goTool, "build", "-o", program, program+".go").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		symbols, err := exec.Command(goTool, "tool", "nm", program).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{`p256\.VarTimeNewTable`, `p256\..*TableMult`, `25519\.VarTimeNewTable`, `25519\.varTimeSumTables`} {
			if linked := regexp.MustCompile(name).Match(symbols); linked != (call != "") {
				t.Errorf("with the call %q, linking %s is %v", call, name, linked)
			}
		}
	}
}
