package rsa

import (
	"bytes"
	"crypto"
	"crypto/rand"
	stdrsa "crypto/rsa"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func wantResult(t testing.TB, what string, got, want error) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantMessage(t testing.TB, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("%s: got %x, want %x", what, got, want)
	}
}

func TestSchemesWithStandardLibrary(t *testing.T) {
	eachSize(t, func(t *testing.T, priv *PrivateKey, std *stdrsa.PrivateKey) {
		const h = crypto.SHA256
		pub, stdPub, m, label := priv.PublicKey(), &std.PublicKey, testutil.NewRand(t).Bytes(32), []byte("label")
		wantMessage(t, "PKCS #1", must(priv.Sign(nil, m, h)), must(std.Sign(nil, m, h)))
		for _, salt := range []int{PSSSaltLengthAuto, PSSSaltLengthEqualsHash} {
			ours, theirs := &PSSOptions{salt, h}, &stdrsa.PSSOptions{SaltLength: salt, Hash: h}
			sig := must(priv.Sign(testutil.NewRand(t), m, ours))
			wantMessage(t, "PSS", sig, must(std.Sign(testutil.NewRand(t), m, theirs)))
			wantResult(t, "PSS", VerifyPSS(pub, h, m, sig, ours), nil)
			wantResult(t, "another salt length", VerifyPSS(pub, h, m, sig, &PSSOptions{SaltLength: PSSSaltLengthEmpty}), ErrVerification)
		}
		c := must(EncryptOAEP(sha256.New(), testutil.NewRand(t), pub, m, label))
		wantMessage(t, "OAEP", c, must(stdrsa.EncryptOAEP(sha256.New(), testutil.NewRand(t), stdPub, m, label)))
		wantMessage(t, "OAEP", must(DecryptOAEP(sha256.New(), nil, priv, c, label)), m)
		wantMessage(t, "to Go", must(std.Decrypt(nil, must(EncryptPKCS1v15(nil, pub, m)), nil)), m)
		//lint:ignore SA1019 the deprecated scheme is the one under test
		c = must(stdrsa.EncryptPKCS1v15(rand.Reader, stdPub, m))
		wantMessage(t, "from Go", must(priv.Decrypt(nil, c, nil)), m)
	})
}

func TestEveryDigestInfo(t *testing.T) {
	priv, std := testKey(t, 1024), stdKey(t, 1024)
	for h := range crypto.SHA512_256 + 1 {
		digest := []byte("bare")
		if h == crypto.MD4 {
			continue
		} else if h != 0 {
			digest = make([]byte, h.Size())
		}
		sig := must(SignPKCS1v15(nil, priv, h, digest))
		wantMessage(t, h.String(), sig, must(std.Sign(nil, digest, h)))
		wantResult(t, h.String(), VerifyPKCS1v15(priv.PublicKey(), h, digest, sig), nil)
	}
}

func TestSchemesWithOpenSSL(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the openssl command")
	}
	program := testutil.Program(t, "openssl")
	eachSize(t, func(t *testing.T, priv *PrivateKey, _ *stdrsa.PrivateKey) {
		const h = crypto.SHA256
		pub, m := priv.PublicKey(), testutil.NewRand(t).Bytes(32)
		openssl := func(input []byte, options string, more ...string) []byte {
			args := fmt.Sprintf("pkeyutl -inkey testdata/rsa%d.pem %s", pub.BitLen(), strings.ReplaceAll(options, "+", "-pkeyopt "))
			cmd := exec.Command(program, append(strings.Fields(args), more...)...)
			cmd.Stdin = bytes.NewReader(input)
			out, err := cmd.Output()
			if err != nil {
				t.Fatalf("openssl %s: %v", args, err)
			}
			return out
		}
		wantMessage(t, "PKCS #1", must(priv.Sign(nil, m, h)), openssl(m, "-sign +digest:sha256"))
		for name, salt := range map[string]int{"0": PSSSaltLengthEmpty, "max": PSSSaltLengthAuto} {
			opts, pss := &PSSOptions{salt, h}, "+digest:sha256 +rsa_padding_mode:pss +rsa_pss_saltlen:"+name
			wantResult(t, pss, VerifyPSS(pub, h, m, openssl(m, "-sign "+pss), opts), nil)
			file := filepath.Join(t.TempDir(), "sig")
			wantResult(t, file, os.WriteFile(file, must(priv.Sign(nil, m, opts)), 0o600), nil)
			openssl(m, "-verify "+pss, "-sigfile", file)
		}
		opts, oaep := &OAEPOptions{h, crypto.SHA1, []byte{0xab}}, "+rsa_padding_mode:oaep +rsa_oaep_md:sha256 +rsa_mgf1_md:sha1 +rsa_oaep_label:ab"
		wantMessage(t, "OAEP to OpenSSL", openssl(must(EncryptOAEPWithOptions(nil, pub, m, opts)), "-decrypt "+oaep), m)
		wantMessage(t, "OAEP from OpenSSL", must(priv.Decrypt(nil, openssl(m, "-encrypt "+oaep), opts)), m)
		wantMessage(t, "to OpenSSL", openssl(must(EncryptPKCS1v15(nil, pub, m)), "-decrypt"), m)
		wantMessage(t, "from OpenSSL", must(priv.Decrypt(nil, openssl(m, "-encrypt"), nil)), m)
	})
}

func TestSchemesRefuseBadInput(t *testing.T) {
	const h = crypto.SHA256
	priv, m, oaep := testKey(t, 1024), make([]byte, 32), &OAEPOptions{Hash: h}
	pub := priv.PublicKey()
	for _, in := range [][]byte{nil, make([]byte, 127), make([]byte, 129), pub.N(), bytes.Repeat([]byte{0xff}, 128)} {
		wantResult(t, "PKCS #1", VerifyPKCS1v15(pub, h, m, in), ErrVerification)
		wantResult(t, "PSS", VerifyPSS(pub, h, m, in, nil), ErrVerification)
		for _, opts := range []crypto.DecrypterOpts{nil, oaep, &PKCS1v15DecryptOptions{48}} {
			if len(in) == 0 || len(in) >= priv.Size() || opts == oaep { // a short one is badly padded
				wantResult(t, "Decrypt", errorOf(priv.Decrypt(nil, in, opts)), ErrDecryption)
			}
		}
	}
	for i, err := range []error{
		errorOf(EncryptPKCS1v15(nil, pub, make([]byte, 118))),
		errorOf(EncryptOAEPWithOptions(nil, pub, make([]byte, 63), oaep)),
		errorOf(EncryptOAEPWithOptions(nil, pub, nil, &OAEPOptions{Hash: crypto.SHA512})),
		errorOf(priv.Sign(nil, make([]byte, 118), crypto.Hash(0))),
		errorOf(priv.Sign(nil, m, &PSSOptions{95, h})),
		errorOf(priv.Sign(nil, m, &PSSOptions{math.MaxInt, h})),
	} {
		wantResult(t, fmt.Sprint("too long ", i), err, ErrMessageTooLong)
	}
	wantError(t, errorOf(priv.Sign(nil, m, &stdrsa.PSSOptions{Hash: h})), "options")
	wantError(t, errorOf(priv.Decrypt(nil, m, &stdrsa.OAEPOptions{Hash: h})), "options")
	wantError(t, errorOf(priv.Sign(nil, m, &PSSOptions{-2, h})), "salt length")
	wantError(t, errorOf(priv.Sign(nil, m, (*PSSOptions)(nil))), "hash")
	wantError(t, errorOf(priv.Sign(nil, m, crypto.Hash(99))), "support")
	wantError(t, errorOf(priv.Sign(nil, m[1:], h)), "32 bytes")
	wantError(t, errorOf(priv.Sign(strings.NewReader(""), m, &PSSOptions{Hash: h})), "random")
	wantError(t, errorOf(priv.Decrypt(nil, m, &PKCS1v15DecryptOptions{-1})), "negative")
	wantError(t, errorOf(EncryptPKCS1v15(zeroSource{}, pub, m)), "zeros")
	wantError(t, errorOf(EncryptOAEP(nil, nil, pub, m, nil)), "nil")
	wantResult(t, "a nil key", VerifyPSS(nil, h, m, m, nil), (*PublicKey)(nil).check())
	priv.Wipe()
	wantError(t, errorOf(priv.Sign(nil, m, h)), "wiped")
	wantError(t, errorOf(priv.Decrypt(nil, m, oaep)), "wiped")
}

// FuzzUnpadding changes one byte of a well padded message, and compares each
// way to decrypt it with crypto/rsa.
func FuzzUnpadding(f *testing.F) {
	for _, place := range []byte{0, 1, 2, 9, 10, 33, 64, 65, 110, 111, 127} {
		for flip := range byte(3) {
			f.Add(place, flip)
		}
	}
	priv, std := testKey(f, 1024), stdKey(f, 1024)
	opts, msg := &OAEPOptions{Hash: crypto.SHA256}, bytes.Repeat([]byte{7}, 16)
	scheme, labelHash := must(opts.scheme()), sha256.Sum256(nil)
	f.Fuzz(func(t *testing.T, place, flip byte) {
		spoil := func(parts ...[]byte) []byte {
			em := slices.Concat(parts...)
			em[place%128] ^= flip
			em[0] &= 0x7f
			return em
		}
		em := spoil(make([]byte, 33), labelHash[:], make([]byte, 46), []byte{1}, msg)
		seed, db := scheme.split(em)
		scheme.mgf.mask(db, seed)
		scheme.mgf.mask(seed, db)
		c := must(priv.public.encryptEncoded(em))
		want, err := std.Decrypt(nil, c, &stdrsa.OAEPOptions{Hash: crypto.SHA256})
		if err != nil {
			err = ErrDecryption
		}
		got, gotErr := priv.Decrypt(nil, c, opts)
		wantResult(t, "OAEP", gotErr, err)
		wantMessage(t, "OAEP", got, want)

		c = must(priv.public.encryptEncoded(spoil([]byte{0, 2}, bytes.Repeat([]byte{1}, 109), []byte{0}, msg)))
		want, err = std.Decrypt(nil, c, nil)
		if err != nil {
			synthetic := make([]byte, len(c))
			want = synthetic[must(priv.syntheticMessage(synthetic, c)):]
		}
		wantMessage(t, "PKCS #1", must(priv.Decrypt(nil, c, nil)), want)
		if err != nil || len(want) != len(msg) {
			want = testutil.NewRand(t).Bytes(len(msg))
		}
		key := testutil.NewRand(t).Bytes(len(msg))
		wantResult(t, "session key", DecryptPKCS1v15SessionKey(nil, priv, c, key), nil)
		wantMessage(t, "session key", key, want)
		wantMessage(t, "session key", must(priv.Decrypt(testutil.NewRand(t), c, &PKCS1v15DecryptOptions{len(msg)})), want)
	})
}

// FuzzVerify changes one byte of a signature's encoded message.
func FuzzVerify(f *testing.F) {
	const h = crypto.SHA256
	for _, place := range []byte{0, 1, 50, 76, 95, 127} {
		f.Add(place, byte(0))
		f.Add(place, byte(1))
	}
	priv, std, m := testKey(f, 1024), &stdKey(f, 1024).PublicKey, make([]byte, 32)
	f.Fuzz(func(t *testing.T, place, flip byte) {
		for _, opts := range []crypto.SignerOpts{h, &PSSOptions{Hash: h}} {
			sig := must(priv.public.encryptEncoded(must(priv.Sign(zeroSource{}, m, opts))))
			sig[place%128] ^= flip
			if priv.decrypt(sig, sig) == nil &&
				((VerifyPKCS1v15(priv.public, h, m, sig) == nil) != (stdrsa.VerifyPKCS1v15(std, h, m, sig) == nil) ||
					(VerifyPSS(priv.public, h, m, sig, nil) == nil) != (stdrsa.VerifyPSS(std, h, m, sig, nil) == nil)) {
				t.Errorf("crypto/rsa judges %x otherwise", sig)
			}
		}
	})
}
