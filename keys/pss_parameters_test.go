package keys

import (
	"bytes"
	"crypto"
	stdrsa "crypto/rsa"
	"os"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

func opensslIn(t *testing.T, dir string) func(command string) []byte {
	return func(command string) []byte { return runTool(t, dir, "openssl", strings.Fields(command)...) }
}

func TestPSSKeysWithOpenSSL(t *testing.T) {
	const md, mgf, salt = " -pkeyopt rsa_pss_keygen_md:", " -pkeyopt rsa_pss_keygen_mgf1_md:", " -pkeyopt rsa_pss_keygen_saltlen:"
	for _, c := range []struct {
		options, digest string
		hash            crypto.Hash
		want            rsa.PSSRestriction
	}{
		{"", "sha256", crypto.SHA256, rsa.PSSRestriction{}},
		{md + "sha1" + mgf + "sha1" + salt + "20", "sha1", crypto.SHA1, rsa.PSSRestriction{Hash: crypto.SHA1, MGFHash: crypto.SHA1, MinSaltLength: 20}},
		{md + "sha256" + mgf + "sha256" + salt + "32", "sha256", crypto.SHA256, rsa.PSSRestriction{Hash: crypto.SHA256, MGFHash: crypto.SHA256, MinSaltLength: 32}},
		{md + "sha384" + mgf + "sha224" + salt + "0", "sha384", crypto.SHA384, rsa.PSSRestriction{Hash: crypto.SHA384, MGFHash: crypto.SHA224}},
	} {
		dir := t.TempDir()
		openssl := opensslIn(t, dir)
		openssl("genpkey -algorithm RSA-PSS -pkeyopt rsa_keygen_bits:1024 -out key" + c.options)
		file, public := savedFile(t, dir, "key"), openssl("pkey -in key -pubout")
		cert := openssl("req -x509 -key key -subj /CN=localhost -config " + os.DevNull + " -" + c.digest)
		priv := must(ParsePrivateKey(append(cert, file...))).(*rsa.PrivateKey)
		pub := priv.PublicKey()
		if got := pub.PSSRestriction(); got == nil || *got != c.want {
			t.Fatalf("%q: the restriction is %v", c.options, got)
		}
		if !pub.Equal(must(ParsePublicKey(public))) || !pub.Equal(must(ParsePublicKey(cert))) {
			t.Errorf("%q: the public key or the certificate has another key", c.options)
		}
		if !bytes.Equal(must(MarshalPKCS8PrivateKeyPEM(priv)), file) || !bytes.Equal(must(MarshalPKIXPublicKeyPEM(pub)), public) {
			t.Errorf("%q: not written as OpenSSL writes it", c.options)
		}

		signer, message := must(Signer(priv)), []byte("message")
		saveFile(t, dir, "message", message)
		saveFile(t, dir, "sig", must(crypto.SignMessage(signer, nil, message, &stdrsa.PSSOptions{Hash: c.hash})))
		openssl("dgst -" + c.digest + " -prverify key -signature sig message")
		if err := rsa.VerifyPSS(pub, c.hash, must(digestOf(message, c.hash)), openssl("dgst -"+c.digest+" -sign key message"), nil); err != nil {
			t.Errorf("%q: OpenSSL's signature: %v", c.options, err)
		}

		refused := refusal(t, "restricted to PSS")
		refused(crypto.SignMessage(signer, nil, message, c.hash))
		refused(signer.(crypto.Decrypter).Decrypt(nil, message, nil))
		refused(ToStdPublicKey(pub))
		refused(VarTimeToStdPrivateKey(priv))
	}
}

// spkiWith returns a public key under an AlgorithmIdentifier with these fields.
func spkiWith(key []byte, fields ...der.Value) []byte {
	return der.Nest(der.Sequence, der.Nest(der.Sequence, fields...), der.Bits(key)).Marshal()
}

func pssSPKI(parameters der.Value) []byte {
	key := pkcs1PublicValue(must(rsa.NewPublicKey(bytes.Repeat([]byte{0xff}, 128), 3)))
	return spkiWith(key.Marshal(), oidRSAPSS.Value(), parameters)
}

func TestBadPSSParameters(t *testing.T) {
	md5 := der.Nest(der.Sequence, der.OID("1.2.840.113549.2.5").Value())
	for want, field := range map[string]der.Value{
		"RSA-PSS hash MD5":        der.Nest(pssHashTag, md5),
		"mask hash MD5":           der.Nest(pssMaskTag, der.Nest(der.Sequence, oidMGF1.Value(), md5)),
		"mask function MD5":       der.Nest(pssMaskTag, md5),
		"salt length of 107":      der.Nest(pssSaltTag, smallIntValue(107)),
		"trailer field is 2":      der.Nest(pssTrailerTag, smallIntValue(2)),
		"malformed RSA-PSS param": der.Nest(pssSaltTag, smallIntValue(1), smallIntValue(1)),
	} {
		refusal(t, want)(ParsePublicKey(pssSPKI(der.Nest(der.Sequence, field))))
	}
}

// FuzzPSSParameters checks that whatever loads is restricted, and stays so.
func FuzzPSSParameters(f *testing.F) {
	f.Add([]byte{})
	f.Add(der.Nest(pssTrailerTag, smallIntValue(1)).Marshal())
	r := der.NewReader(pssAlgorithmValue(&rsa.PSSRestriction{Hash: crypto.SHA256, MGFHash: crypto.SHA3_512, MinSaltLength: 32}).Marshal()).Enter(der.Sequence)
	r.OID()
	f.Add(r.Read(der.Sequence))
	f.Fuzz(func(t *testing.T, fields []byte) {
		key, err := parsePublicDER(pssSPKI(der.Primitive(der.Sequence, fields)))
		if err == nil && (key.(*rsa.PublicKey).PSSRestriction().Hash == 0 || !key.Equal(must(ParsePublicKey(must(MarshalPKIXPublicKey(key)))))) {
			t.Error("the restriction was lost")
		}
	})
}
