package pkcs12

import (
	"bytes"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil/oldkeys"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/keys/internal/pbe"
)

var key, cert = []byte("\x30\x03key"), []byte("certificate")

func fields(file []byte) *der.Reader { return der.NewReader(file).Only(der.Sequence) }

func TestFormsOfPassphrase(t *testing.T) {
	for _, c := range []struct {
		passphrase string
		hashed     []byte
	}{
		{"", nil},
		{"", oldkeys.BMP("")},
		{"aé€\U0010fffd", oldkeys.BMP("aé€\U0010fffd")},
		{"é", oldkeys.BMP("\u00c3\u00a9")},
		{"\xe9\xf0", oldkeys.BMP("\u00e9\u00f0")},
	} {
		file := oldkeys.PKCS12(key, cert, c.hashed)
		f, err := Open(fields(file), []byte(c.passphrase))
		if err != nil || !bytes.Equal(f.Keys[0], key) || !bytes.Equal(f.Certificates[0], cert) {
			t.Errorf("%q as %x: %v", c.passphrase, c.hashed, err)
		}
		file[len(file)-14] ^= 1 // the MAC's last byte
		if _, err := Open(fields(file), []byte(c.passphrase)); err != pbe.ErrPassphrase {
			t.Errorf("%q, with a wrong MAC: %v", c.passphrase, err)
		}
	}
}

// toBER rewrites DER with indefinite lengths and strings in pieces.
func toBER(r *der.Reader) (out []byte) {
	for tag := r.Peek(); tag != 0; tag = r.Peek() {
		switch tag {
		case der.Sequence, der.Constructed0:
			out = append(append(append(out, byte(tag), 0x80), toBER(r.Enter(tag))...), 0, 0)
		case der.OctetString:
			out = append(append(append(out, byte(der.OctetPieces), 0x80, 4, 0), r.Whole(tag)...), 0, 0)
		default:
			out = append(out, r.Whole(tag)...)
		}
	}
	return out
}

// FuzzOpen checks that the input is left alone, and that Wipe reaches every key.
func FuzzOpen(f *testing.F) {
	file := oldkeys.PKCS12(key, cert, oldkeys.BMP("secret"))
	r := fields(file)
	noMAC := der.Primitive(der.Sequence, append(bytes.Clone(r.Whole(der.Integer)), r.Whole(der.Sequence)...)).Marshal()
	for _, seed := range [][]byte{file, noMAC, toBER(der.NewReader(file)), toBER(der.NewReader(noMAC))} {
		if _, err := Open(fields(seed), []byte("secret")); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		file := File{iterations: maxIterations - 100} // leaves little work to ask for
		file.open(fields(data), []byte("secret"))
		file.Wipe()
		for _, key := range file.Keys {
			if len(bytes.Trim(key, "\x00")) > 0 {
				t.Error("a key outlives Wipe")
			}
		}
		if !bytes.Equal(data, before) {
			t.Error("the input changed")
		}
	})
}
