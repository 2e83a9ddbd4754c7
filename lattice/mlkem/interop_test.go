package mlkem_test

import (
	"crypto"
	stdmlkem "crypto/mlkem"
	"crypto/mlkem/mlkemtest"
	"encoding/hex"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

// goKey returns Go's key for a seed, and its encapsulation of m.
func goKey(p *kem.Params, seed, m []byte) (dk crypto.Decapsulator, shared, c []byte, err error) {
	if p == kem.MLKEM768 {
		key := must(stdmlkem.NewDecapsulationKey768(seed))
		shared, c, err = mlkemtest.Encapsulate768(key.EncapsulationKey(), m)
		return key, shared, c, err
	}
	key := must(stdmlkem.NewDecapsulationKey1024(seed))
	shared, c, err = mlkemtest.Encapsulate1024(key.EncapsulationKey(), m)
	return key, shared, c, err
}

func TestAgreesWithGo(t *testing.T) {
	eachKernel(t, func(t *testing.T, s set) {
		if s.Params == kem.MLKEM512 {
			return // Go lacks it
		}
		rand := testutil.NewRand(t)
		for i := 0; i < 50; i += stride() {
			seed, m := rand.Bytes(mlkem.SeedSize), rand.Bytes(32)
			theirs, shared, c, err := goKey(s.Params, seed, m)
			if err != nil {
				t.Fatal(err)
			}
			ours, public := must(s.newPrivate(seed)), theirs.Encapsulator().Bytes()
			same(t, "the public key", ours.Encapsulator().Bytes(), public)
			same(t, "the key that Go sent", must(ours.Decapsulate(c)), shared)
			same(t, "the ciphertext", must(kem.NewEncapsulationKey(s.Params, public)).EncapsulateInternal(new([32]byte), (*[32]byte)(m)), c)

			shared, c = must(s.newPublic(public)).Encapsulate()
			same(t, "the key that Go received", must(theirs.Decapsulate(c)), shared)
			c[rand.IntN(len(c))]++
			same(t, "the key of a wrong ciphertext", must(ours.Decapsulate(c)), must(theirs.Decapsulate(c)))
		}
	})
}

func TestAgreesWithOpenSSL(t *testing.T) {
	program := testutil.Program(t, "openssl4")
	eachSet(t, func(t *testing.T, s set) {
		dir := t.TempDir()
		read := func(name string) []byte { return must(os.ReadFile(filepath.Join(dir, name))) }
		openssl := func(args ...string) []byte {
			cmd := exec.Command(program, args...)
			cmd.Dir, cmd.Stderr = dir, t.Output()
			out, err := cmd.Output()
			if err != nil {
				t.Fatalf("openssl %v: %v", args, err)
			}
			return out
		}
		decapsulate := func(c []byte) []byte {
			if err := os.WriteFile(filepath.Join(dir, "ours"), c, 0o600); err != nil {
				t.Fatal(err)
			}
			return openssl("pkeyutl", "-decap", "-inkey", "key", "-in", "ours")
		}

		dk := s.key(t)
		openssl("genpkey", "-algorithm", s.String(), "-pkeyopt", "hexseed:"+hex.EncodeToString(dk.Bytes()), "-out", "key")
		// Each key is the end of its DER.
		private, public := openssl("pkey", "-in", "key", "-outform", "DER"), openssl("pkey", "-in", "key", "-outform", "DER", "-pubout")
		private, public = private[len(private)-s.LongKeySize():], public[len(public)-s.publicSize:]
		same(t, "the long key", kem.LongKey(s.Params, dk.Bytes()), private)
		same(t, "the public key", dk.Encapsulator().Bytes(), public)

		openssl("pkeyutl", "-encap", "-inkey", "key", "-out", "theirs", "-secret", "shared")
		same(t, "the key that OpenSSL sent", must(dk.Decapsulate(read("theirs"))), read("shared"))
		shared, c := must(s.newPublic(public)).Encapsulate()
		same(t, "the key that OpenSSL received", decapsulate(c), shared)
		c[0]++
		same(t, "the key of a wrong ciphertext", must(dk.Decapsulate(c)), decapsulate(c))
	})
}
