package mldsa

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAgainstOpenSSL(t *testing.T) {
	program := testutil.Program(t, "openssl4")
	eachSet(t, func(t *testing.T, params Parameters) {
		t.Chdir(t.TempDir())
		openssl := func(args ...string) []byte { return must(exec.Command(program, args...).Output()) }
		rand, key := testutil.NewRand(t), newKey(t, params)
		openssl("genpkey", "-algorithm", params.String(), "-pkeyopt", fmt.Sprintf("hexseed:%x", key.Bytes()), "-out", "key")
		if !bytes.HasSuffix(openssl("pkey", "-in", "key", "-pubout", "-outform", "DER"), key.PublicKey().Bytes()) {
			t.Fatal("the seed gives another public key")
		}
		for _, opts := range []*Options{{}, {Context: string(rand.Bytes(255))}} {
			message := rand.Bytes(100)
			must(0, os.WriteFile("message", message, 0o600))
			must(0, os.WriteFile("sig", must(key.Sign(rand, message, opts)), 0o600))
			args := []string{"pkeyutl", "-inkey", "key", "-in", "message"}
			if opts.Context != "" {
				args = append(args, "-pkeyopt", fmt.Sprintf("hexcontext-string:%x", opts.Context))
			}
			if out, err := exec.Command(program, append(args, "-verify", "-sigfile", "sig")...).CombinedOutput(); err != nil {
				t.Errorf("OpenSSL refuses ours: %v\n%s", err, out)
			}
			if err := Verify(key.PublicKey(), message, openssl(append(args, "-sign")...), opts); err != nil {
				t.Errorf("we refuse OpenSSL's: %v", err)
			}
			if !bytes.Equal(openssl(append(args, "-sign", "-pkeyopt", "deterministic:1")...), must(key.SignDeterministic(message, opts))) {
				t.Error("the deterministic signatures differ")
			}
		}
	})
}
