package keys

import (
	"bytes"
	"crypto"
	stdecdh "crypto/ecdh"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	"crypto/md5"
	"crypto/pbkdf2"
	stdrsa "crypto/rsa"
	"crypto/sha1"
	"crypto/sha512"
	"encoding/base64"
	"encoding/binary"
	"math/bits"
	"os"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/internal/testutil/oldkeys"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

// The passphrase is kept inverted, so that a child's memory has no copy of it.
const invertedPassphrase = "\x8e\xc8\xa5\x92\xdc\x87\xb3\xcb\x89\xde\xad\x94\xc6\x88\xd5\xbb\x95\xcd\xa7\x9c"

// passphrase returns it on the heap, since a stack that grows leaves a copy.
//
//go:noinline
func passphrase() []byte {
	b := make([]byte, len(invertedPassphrase))
	for i := range b {
		b[i] = ^invertedPassphrase[i]
	}
	return b
}

// secretsOf returns all that must not outlive the reading of k's files.
func secretsOf(k sampleKey) map[string][]byte {
	secrets := map[string][]byte{"passphrase": passphrase()}
	switch std := k.std.(type) {
	case *stdrsa.PrivateKey:
		crt := std.Precomputed
		secrets["key"] = slices.Concat(std.D.Bytes(), std.Primes[0].Bytes(), std.Primes[1].Bytes(), crt.Dp.Bytes(), crt.Dq.Bytes(), crt.Qinv.Bytes())
	case *stdecdsa.PrivateKey:
		secrets["key"] = must(std.Bytes())
	case *stdecdh.PrivateKey:
		secrets["key"] = std.Bytes()
	case stded25519.PrivateKey:
		expanded := sha512.Sum512(std.Seed())
		secrets["key"], secrets["expanded key"] = std.Seed(), expanded[:]
	case nil:
		// The long key's secret parts: FIPS 203, algorithm 16, and FIPS 204, algorithm 24.
		p := partsOf(k)
		secrets["key"] = p.seed
		if slices.Contains(mlkemNames, k.name) {
			secrets["expanded key"] = p.long[:len(p.public)-32]
		} else {
			secrets["expanded key"] = slices.Concat(p.long[32:64], p.long[128:])
		}
	}
	for i := range 3 { // each alignment in base64
		secrets["base64"] = base64.RawStdEncoding.AppendEncode(secrets["base64"], secrets["key"][i:])
	}
	key := must(pbkdf2.Key(sha1.New, string(passphrase()), make([]byte, 16), 1, 16))
	secrets["AES key"], secrets["AES schedule"] = key, aesSchedule(key)
	// What the files of package oldkeys derive.
	password := oldkeys.BMP(latin1(passphrase()))
	digest := md5.Sum(append(passphrase(), "any salt"...))
	secrets["passphrase in UTF-16"], secrets["DEK-Info key"] = password, digest[:]
	secrets["3DES key"], secrets["MAC key"] = oldkeys.Derive(password, 1), oldkeys.Derive(password, 3)
	return secrets
}

func latin1(b []byte) (text string) {
	for _, c := range b {
		text += string(rune(c))
	}
	return text
}

// aesSchedule is the key expansion of FIPS 197, section 5.2, for AES-128.
func aesSchedule(key []byte) []byte {
	double := func(x byte) byte { return x<<1 ^ x>>7*0x1b }
	var power [255]byte
	for i, x := 0, byte(1); i < len(power); i, x = i+1, x^double(x) {
		power[i] = x
	}
	sbox := func(x byte) byte {
		if x != 0 {
			x = power[(255-bytes.IndexByte(power[:], x))%255]
		}
		return x ^ bits.RotateLeft8(x, 1) ^ bits.RotateLeft8(x, 2) ^ bits.RotateLeft8(x, 3) ^ bits.RotateLeft8(x, 4) ^ 0x63
	}
	w, rcon := slices.Clone(key), byte(1)
	for len(w) < 176 {
		last := w[len(w)-4:]
		if len(w)%16 == 0 {
			last, rcon = []byte{sbox(last[1]) ^ rcon, sbox(last[2]), sbox(last[3]), sbox(last[0])}, double(rcon)
		}
		w = binary.BigEndian.AppendUint32(w, binary.BigEndian.Uint32(last)^binary.BigEndian.Uint32(w[len(w)-16:]))
	}
	return w
}

// filesOf returns k in each kind of file.
func filesOf(t *testing.T, k sampleKey) map[string][]byte {
	if k.std == nil {
		p := partsOf(k)
		both := p.pkcs8(bothForm(p.seed, p.long))
		return map[string][]byte{
			"seed":      []byte(blockText("PRIVATE KEY", p.pkcs8(seedForm(p.seed))) + blockText("PUBLIC KEY", p.spki(p.public))),
			"both":      []byte(blockText("PRIVATE KEY", both)),
			"encrypted": []byte(blockText("ENCRYPTED PRIVATE KEY", encryptedWith(string(passphrase()), both, 1))),
		}
	}
	files := map[string][]byte{
		"PEM":       []byte(blockText("PRIVATE KEY", stdPKCS8(t, k))),
		"encrypted": []byte(blockText("ENCRYPTED PRIVATE KEY", encryptedWith(string(passphrase()), stdPKCS8(t, k), 1))),
	}
	if k.name == "P-256" {
		plain := stdPKCS8(t, k)
		files["DEK-Info"] = oldkeys.PEM(plain, passphrase())
		files["PKCS #12"] = oldkeys.PKCS12(plain, nil, oldkeys.BMP(latin1(passphrase())))
		files["PKCS #12 in BER"] = berPKCS12(bag("1", plain))
	}
	if k.name != "P-224" && k.name != "X25519" {
		files["OpenSSH"] = []byte(blockText("OPENSSH PRIVATE KEY", newOpenSSHFile(t, k.std).bytes()))
	}
	return files
}

// residueNames has the lattice keys that use the most stack.
var residueNames = append([]string{"ML-KEM-1024", "ML-DSA-87"}, sampleNames...)

func eachFileOperation(t *testing.T, check func(testing.TB, func(), ...[]byte)) {
	for _, name := range residueNames {
		k, pass := sampleOf(t, name, 1, testutil.NewRand(t).Bytes(66)), passphrase()
		var secrets [][]byte
		for _, secret := range secretsOf(k) {
			secrets = append(secrets, secret)
		}
		t.Run(name+"/marshal", func(t *testing.T) { check(t, func() { must(MarshalPKCS8PrivateKeyPEM(k.priv)) }, secrets...) })
		for form, file := range filesOf(t, k) {
			t.Run(name+"/"+form, func(t *testing.T) {
				check(t, func() { must(ParsePrivateKeyWithPassphrase(file, pass)).Wipe() }, secrets...)
			})
		}
		both := []byte(string(must(MarshalPKCS8PrivateKeyPEM(k.priv))) + string(must(MarshalPKIXPublicKeyPEM(k.pub))))
		t.Run(name+"/public", func(t *testing.T) { check(t, func() { must(ParsePublicKey(both)) }, secrets...) })
	}
}

func TestNoKeyInDumps(t *testing.T) { eachFileOperation(t, testutil.NoSecretInDumps) }

func TestFilesClearTheirStack(t *testing.T) { eachFileOperation(t, testutil.ClearsItsStack) }

func TestWipeLeavesNoCopy(t *testing.T) {
	if testutil.InMemoryChild() {
		testutil.SaveMemory(t, func() {
			file, pass := must(os.ReadFile(os.Getenv("KEY_FILE"))), passphrase()
			key := must(ParsePrivateKeyWithPassphrase(file, pass))
			clear(file)
			clear(pass)
			clear(must(MarshalPKCS8PrivateKeyPEM(key)))
			if signer, err := Signer(key); err == nil {
				hash := crypto.SHA512
				if _, whole := key.(*mldsa.PrivateKey); whole {
					hash = 0
				}
				must(signer.Sign(nil, make([]byte, 64), hash))
			}
			if os.Getenv("KEEP_KEY") == "" {
				key.Wipe()
			}
		})
		return
	}
	for _, name := range residueNames {
		k := sampleOf(t, name, 1, testutil.NewRand(t).Bytes(66))
		for form, file := range filesOf(t, k) {
			if testing.Short() && form != "encrypted" {
				continue
			}
			memory := testutil.MemoryAfter(t, t.Name(), "KEY_FILE="+saved(t, file))
			for what, secret := range secretsOf(k) {
				if testutil.HoldsSecret(memory, secret) {
					t.Errorf("%s, %s: the %s outlives Wipe", name, form, what)
				}
			}
		}
	}
	k := sample(t, "RSA")
	if !testutil.HoldsSecret(testutil.MemoryAfter(t, t.Name(), "KEY_FILE="+saved(t, stdPKCS8(t, k)), "KEEP_KEY=1"), secretsOf(k)["key"]) {
		t.Error("the scan misses a key that was not wiped")
	}
}
