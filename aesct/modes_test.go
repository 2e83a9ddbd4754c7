package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestModeArguments(t *testing.T) {
	for name, create := range map[string]func(key, iv []byte) (made bool, err error){
		"NewCTR":          func(key, iv []byte) (bool, error) { c, err := NewCTR(key, iv); return c != nil, err },
		"NewCBCEncrypter": func(key, iv []byte) (bool, error) { c, err := NewCBCEncrypter(key, iv); return c != nil, err },
		"NewCBCDecrypter": func(key, iv []byte) (bool, error) { c, err := NewCBCDecrypter(key, iv); return c != nil, err },
	} {
		for _, n := range []int{0, 12, 15, 17, 33} {
			good, bad := make([]byte, 16), make([]byte, n)
			if made, err := create(bad, good); made || !errors.Is(err, KeySizeError(n)) {
				t.Errorf("%s with a key of %d bytes gives %v", name, n, err)
			}
			if made, err := create(good, bad); made || !strings.Contains(fmt.Sprint(err), fmt.Sprint("IV length ", n)) {
				t.Errorf("%s with an IV of %d bytes gives %v", name, n, err)
			}
		}
	}
}

// crypto/cipher would give the same bytes without our methods, a block at a
// time, so the types and the kernels are what show that it calls them.
func TestCryptoCipherReachesOurModes(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		key, iv, input := rand.Bytes(24), rand.Bytes(BlockSize), rand.Bytes(41*BlockSize)
		b, got := must(NewCipher(key)), make([]byte, len(input))

		ctr, ok := cipher.NewCTR(b, iv).(*CTR)
		if !ok || (*ctr.state).kernel != backend.AESCTR.Select() {
			t.Fatal("cipher.NewCTR does not reach our kernel")
		}
		if ctr.XORKeyStream(got, input); !bytes.Equal(got, ctrOracle(key, iv, input)) {
			t.Error("cipher.NewCTR: wrong output")
		}
		for _, d := range cbcDirections {
			cbc, ok := d.std(b, iv).(*CBC)
			if !ok || (*cbc.state).kernel != backend.AESCBC.Select() {
				t.Fatalf("CBC does not reach our kernel to %s", d.name)
			}
			if cbc.CryptBlocks(got, input); !bytes.Equal(got, d.oracle(key, iv, input)) {
				t.Errorf("CBC fails to %s", d.name)
			}
		}

		for _, b := range []cipher.Block{b, must(aes.NewCipher(key))} {
			for _, n := range []int{0, 15, 17} {
				testutil.MustPanic(t, "IV length", func() { cipher.NewCTR(b, input[:n]) })
				testutil.MustPanic(t, "IV length", func() { cipher.NewCBCEncrypter(b, input[:n]) })
				testutil.MustPanic(t, "IV length", func() { cipher.NewCBCDecrypter(b, input[:n]) })
			}
		}
	}, backend.AESCTR, backend.AESCBC)
}

// A key that was expanded without the AES instructions stays without them.
func TestModesFollowTheirKey(t *testing.T) {
	rand := testutil.NewRand(t)
	key, iv, input := rand.Bytes(16), rand.Bytes(BlockSize), rand.Bytes(3*BlockSize)
	restore := trial.Restrict(trial.Limit{})
	b, got := must(NewCipher(key)), make([]byte, len(input))
	restore()
	if cipher.NewCTR(b, iv).XORKeyStream(got, input); !bytes.Equal(got, ctrOracle(key, iv, input)) {
		t.Error("CTR: wrong output")
	}
	for _, d := range cbcDirections {
		if d.std(b, iv).CryptBlocks(got, input); !bytes.Equal(got, d.oracle(key, iv, input)) {
			t.Errorf("CBC fails to %s", d.name)
		}
	}
}

func TestModesAgreeWithOpenSSL(t *testing.T) {
	openssl, rand := testutil.Program(t, "openssl"), testutil.NewRand(t)
	compare := func(mode, flag string, key, iv, input []byte, ours func(dst []byte)) {
		cmd := exec.Command(openssl, "enc", fmt.Sprintf("-aes-%d-%s", 8*len(key), mode), flag, "-nopad",
			"-K", hex.EncodeToString(key), "-iv", hex.EncodeToString(iv))
		var complaint bytes.Buffer
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
		want, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, &complaint)
		}
		for kernel := range testutil.Kernels(backend.AESCTR, backend.AESCBC) {
			got := make([]byte, len(input))
			if ours(got); !bytes.Equal(got, want) {
				t.Errorf("%s differs from %v", kernel, cmd)
			}
		}
	}
	for _, keySize := range keySizes {
		key, iv, input := rand.Bytes(keySize), rand.Bytes(BlockSize), rand.Bytes(103*BlockSize)
		compare("cbc", "-e", key, iv, input, func(dst []byte) { must(NewCBCEncrypter(key, iv)).CryptBlocks(dst, input) })
		compare("cbc", "-d", key, iv, input, func(dst []byte) { must(NewCBCDecrypter(key, iv)).CryptBlocks(dst, input) })
		input = input[5:]
		for _, width := range carryWidths {
			iv := ivThatCarries(rand, width, keySize+5)
			compare("ctr", "-e", key, iv, input, func(dst []byte) { must(NewCTR(key, iv)).XORKeyStream(dst, input) })
		}
	}
}
