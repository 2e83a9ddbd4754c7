package keys

import (
	"bytes"
	"crypto"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	"crypto/elliptic"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"
)

var sshSampleNames = []string{"RSA", "P-256", "P-384", "P-521", "Ed25519"}

// sshStrings encodes each field after its length.
func sshStrings(fields ...[]byte) (out []byte) {
	for _, f := range fields {
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(f))), f...)
	}
	return out
}

// An openSSHFrame is what follows the magic, for ssh.Unmarshal.
type openSSHFrame struct {
	Cipher, KDF, Options string
	Count                uint32
	Header, Section      []byte
}

// An openSSHFile is a private key file taken apart, for a test to change.
type openSSHFile struct {
	magic, cipher, kdf string
	count              uint32
	header             []byte
	checks             []byte
	fields             [][]byte // from the algorithm to the comment
	padding, trailer   []byte
}

// newOpenSSHFile takes apart what x/crypto writes for a standard library key.
func newOpenSSHFile(t testing.TB, std crypto.PrivateKey) *openSSHFile {
	t.Helper()
	block, err := ssh.MarshalPrivateKey(std, "a comment")
	if err != nil {
		t.Fatal(err)
	}
	var outer openSSHFrame
	if err := ssh.Unmarshal(block.Bytes[len(openSSHMagic):], &outer); err != nil {
		t.Fatal(err)
	}
	f := &openSSHFile{magic: openSSHMagic, cipher: outer.Cipher, kdf: outer.KDF, count: outer.Count, header: outer.Header, checks: outer.Section[:8]}
	for f.padding = outer.Section[8:]; len(f.padding) >= 8; {
		end := 4 + binary.BigEndian.Uint32(f.padding)
		f.fields, f.padding = append(f.fields, f.padding[4:end]), f.padding[end:]
	}
	if !bytes.Equal(f.bytes(), block.Bytes) {
		t.Fatal("the file does not go back together")
	}
	return f
}

func (f *openSSHFile) bytes() []byte {
	return slices.Concat(
		[]byte(f.magic), sshStrings([]byte(f.cipher), []byte(f.kdf), nil),
		binary.BigEndian.AppendUint32(nil, f.count),
		sshStrings(f.header, slices.Concat(f.checks, sshStrings(f.fields...), f.padding)),
		f.trailer)
}

func TestOpenSSHPrivate(t *testing.T) {
	for _, name := range sshSampleNames {
		k := sample(t, name)
		blob := newOpenSSHFile(t, k.std).bytes()
		got, err := ParsePrivateKey(pem.EncodeToMemory(&pem.Block{Type: "OPENSSH PRIVATE KEY", Bytes: blob}))
		if err != nil || !k.priv.Equal(got) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		got, err = parseOpenSSHPrivate(blob, nil)
		clear(blob)
		if err != nil || !k.priv.Equal(got) {
			t.Errorf("%s, once its input is wiped: got %v, %v", name, got, err)
		}
	}
}

// An mpint is shorter than a scalar with leading zeros, and longer than one
// with its top bit set.
func TestOpenSSHScalarLengths(t *testing.T) {
	for _, scalar := range [][32]byte{{31: 1}, {1: 0x7f}, {1: 0x80}, {0: 0x7f}, {0: 0x80}} {
		std, err := stdecdsa.ParseRawPrivateKey(elliptic.P256(), scalar[:])
		if err != nil {
			t.Fatal(err)
		}
		want, err := VarTimeFromStdPrivateKey(std)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := parseOpenSSHPrivate(newOpenSSHFile(t, std).bytes(), nil); err != nil || !want.Equal(got) {
			t.Errorf("scalar %x: got %v, %v", scalar, got, err)
		}
	}
}

func TestOpenSSHLongPadding(t *testing.T) {
	k := sample(t, "Ed25519")
	f := newOpenSSHFile(t, k.std)
	f.padding = []byte{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	if got, err := parseOpenSSHPrivate(f.bytes(), nil); err != nil || !k.priv.Equal(got) {
		t.Errorf("got %v, %v", got, err)
	}
}

// The coefficient is the fifth field of an RSA key.
func TestOpenSSHDerivesCoefficient(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under an emulator")
	}
	k := sample(t, "RSA")
	for _, coefficient := range [][]byte{nil, {0}, {1, 2, 3}} {
		f := newOpenSSHFile(t, k.std)
		f.fields[4] = coefficient
		if got, err := parseOpenSSHPrivate(f.bytes(), nil); err != nil || !k.priv.Equal(got) {
			t.Errorf("with %x: got %v", coefficient, err)
		}
	}
}

func TestOpenSSHPrivateErrors(t *testing.T) {
	type file = openSSHFile
	flip := func(field, at int) func(f, _ *file) {
		return func(f, _ *file) { f.fields[field][at] ^= 1 }
	}
	swap := func(field int) func(f, other *file) {
		return func(f, other *file) { f.fields[field] = other.fields[field] }
	}
	algorithm := func(name string) func(f, _ *file) {
		return func(f, _ *file) { f.header = sshStrings([]byte(name), nil) }
	}
	for _, c := range []struct {
		name, key string
		change    func(f, other *file)
		want      string
	}{
		{"magic", "Ed25519", func(f, _ *file) { f.magic = "openssh-key-v2\x00" }, "openssh-key-v1"},
		{"cipher", "Ed25519", func(f, _ *file) { f.cipher = "aes256-ctr" }, "only one of"},
		{"KDF", "Ed25519", func(f, _ *file) { f.kdf = "bcrypt" }, "only one of"},
		{"no key", "Ed25519", func(f, _ *file) { f.count = 0 }, "no key"},
		{"two keys", "Ed25519", func(f, _ *file) { f.count = 2 }, "more than one"},
		{"trailer", "Ed25519", func(f, _ *file) { f.trailer = []byte{0} }, "after its last field"},
		{"checks", "Ed25519", func(f, _ *file) { f.checks[7] ^= 1 }, "check numbers"},
		{"padding", "Ed25519", func(f, _ *file) { f.padding = []byte{1, 2, 4} }, "padding"},
		{"no comment", "Ed25519", func(f, _ *file) { f.fields, f.padding = f.fields[:3], nil }, "truncated"},
		{"DSA", "Ed25519", algorithm("ssh-dss"), "DSA"},
		{"FIDO", "Ed25519", algorithm("sk-ssh-ed25519@openssh.com"), "FIDO"},
		{"other curve", "Ed25519", algorithm("ecdsa-sha2-1.3.132.0.10"), "curve other than"},
		{"unknown", "Ed25519", algorithm("x"), "unknown algorithm"},
		{"algorithm", "Ed25519", flip(0, 0), "does not match"},
		{"header", "Ed25519", func(f, other *file) { f.header = other.header }, "does not match"},
		{"second copy", "Ed25519", swap(1), "does not match"},
		{"seed", "Ed25519", flip(2, 0), "does not match"},
		{"third copy", "Ed25519", flip(2, 32), "does not match"},
		{"bare seed", "Ed25519", func(f, _ *file) { f.fields[2] = f.fields[2][:stded25519.SeedSize] }, "wrong size"},
		{"curve", "P-256", flip(1, 0), "does not match"},
		{"point", "P-256", swap(2), "does not match"},
		{"scalar", "P-256", swap(3), "does not match"},
		{"zero scalar", "P-256", func(f, _ *file) { f.fields[3] = nil }, "invalid OpenSSH private key"},
		{"long scalar", "P-256", func(f, _ *file) { f.fields[3] = append([]byte{1}, f.fields[3]...) }, "wrong size"},
		{"negative scalar", "P-256", func(f, _ *file) { f.fields[3][0] |= 0x80 }, "negative"},
		{"n", "RSA", swap(1), "does not match"},
		{"e", "RSA", flip(2, 1), "does not match"},
		{"d", "RSA", flip(3, 9), "invalid OpenSSH private key"},
		{"p", "RSA", swap(5), "invalid OpenSSH private key"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.key == "RSA" && testing.Short() {
				t.Skip("slow under an emulator")
			}
			f := newOpenSSHFile(t, sample(t, c.key).std)
			c.change(f, newOpenSSHFile(t, otherSample(t, c.key).std))
			key, err := parseOpenSSHPrivate(f.bytes(), nil)
			errorSays(t, err, c.want)
			if key != nil {
				t.Error("a key came with the error")
			}
		})
	}
}

func TestOpenSSHTruncated(t *testing.T) {
	for _, name := range sshSampleNames {
		f := newOpenSSHFile(t, sample(t, name).std)
		blob := f.bytes()
		for n := range blob {
			if _, err := parseOpenSSHPrivate(blob[:n], nil); !errors.Is(err, errSSHTruncated) {
				t.Fatalf("%s cut to %d bytes: got %v", name, n, err)
			}
		}
		for f.padding = nil; len(f.fields) > 0; {
			f.fields = f.fields[:len(f.fields)-1]
			if _, err := parseOpenSSHPrivate(f.bytes(), nil); !errors.Is(err, errSSHTruncated) {
				t.Fatalf("%s cut to %d fields: got %v", name, len(f.fields), err)
			}
		}
	}
}

// Whatever is accepted has the public key that the header gives x/crypto.
func FuzzOpenSSHPrivate(f *testing.F) {
	for _, name := range sshSampleNames {
		f.Add(newOpenSSHFile(f, sample(f, name).std).bytes())
	}
	f.Fuzz(func(t *testing.T, blob []byte) {
		key, err := parseOpenSSHPrivate(blob, nil)
		if err != nil {
			errorSays(t, err, "")
			return
		}
		var outer openSSHFrame
		if err := ssh.Unmarshal(blob[len(openSSHMagic):], &outer); err != nil {
			t.Fatal(err)
		}
		if want, err := ssh.ParsePublicKey(outer.Header); err == nil {
			sameSSHKey(t, key.Public().(PublicKey), want)
		}
	})
}
