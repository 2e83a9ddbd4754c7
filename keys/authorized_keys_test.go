package keys

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
)

func sshPublicOf(t testing.TB, k sampleKey) ssh.PublicKey {
	t.Helper()
	pub, err := ssh.NewPublicKey(k.std.Public())
	if err != nil {
		t.Fatal(err)
	}
	return pub
}

func sshLine(algorithm string, blob []byte) string {
	return algorithm + " " + base64.StdEncoding.EncodeToString(blob)
}

func sshLineOf(t testing.TB, k sampleKey) string {
	t.Helper()
	pub := sshPublicOf(t, k)
	return sshLine(pub.Type(), pub.Marshal())
}

// sameSSHKey checks that got is x/crypto's key, or the one that it certifies.
func sameSSHKey(t testing.TB, got PublicKey, want ssh.PublicKey) {
	t.Helper()
	if cert, ok := want.(*ssh.Certificate); ok {
		want = cert.Key
	}
	converted, err := FromStdPublicKey(want.(ssh.CryptoPublicKey).CryptoPublicKey())
	if err != nil || !converted.Equal(got) {
		t.Errorf("the key is not the one that x/crypto reads (%v)", err)
	}
}

func TestAuthorizedKeyLines(t *testing.T) {
	decoy := sshLineOf(t, otherSample(t, "Ed25519"))
	for _, name := range sshSampleNames {
		k := sample(t, name)
		line := sshLineOf(t, k)
		for _, text := range []string{
			line,
			line + "\n",
			line + " a comment with an \" in it\r\n",
			line + " " + decoy,
			strings.TrimRight(line, "="),
			"\ufeff \t" + strings.Replace(line, " ", " \t ", 1) + "  ",
			"# " + decoy + "\n\n#" + decoy + "\nsome words\r" + line,
			"restrict,from=\"10.0.0.0/8\" " + line,
			`command="echo \" ` + decoy + ` \"",no-pty ` + line,
			"ssh-gateway.example " + line,
			"[a.example]:2222,10.0.0.1 " + line,
			"|1|c2FsdA==|aGFzaA== " + line,
			"@cert-authority *.example " + line + " not @revoked",
			"cert-authority " + line,
			"# @revoked * " + line + "\n" + line,
			line + " one\n" + line + " two\n",
		} {
			if got, err := ParsePublicKey([]byte(text)); err != nil || !k.pub.Equal(got) {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

func TestAuthorizedKeyCompressed(t *testing.T) {
	pub := sample(t, "P-384").pub.(*ecdsa.PublicKey)
	point, err := pub.BytesCompressed()
	if err != nil {
		t.Fatal(err)
	}
	line := sshLine(ssh.KeyAlgoECDSA384, sshStrings([]byte(ssh.KeyAlgoECDSA384), []byte("nistp384"), point))
	if got, err := ParsePublicKey([]byte(line)); err != nil || !pub.Equal(got) {
		t.Errorf("got %v", err)
	}
}

func TestAuthorizedKeySignatureNames(t *testing.T) {
	k := sample(t, "RSA")
	blob := sshPublicOf(t, k).Marshal()
	fields := blob[4+len(sshRSA):]
	cert := slices.Concat(sshStrings([]byte(sshRSA+sshCertSuffix), nil), fields, make([]byte, 12+2*4+16+5*4))
	for _, name := range []string{"rsa-sha2-256", "rsa-sha2-512"} {
		renamed := append(sshStrings([]byte(name)), fields...)
		for _, line := range []string{sshLine(name, blob), sshLine(name, renamed), sshLine(sshRSA, renamed), "host " + sshLine(name+sshCertSuffix, cert)} {
			if got, err := ParsePublicKey([]byte(line)); err != nil || !k.pub.Equal(got) {
				t.Errorf("%q: got %v", line, err)
			}
		}
		_, err := ParsePublicKey([]byte(sshLine(name, cert)))
		errorSays(t, err, "type that its line names")
	}
}

func TestAuthorizedKeyAbsent(t *testing.T) {
	line := sshLineOf(t, sample(t, "Ed25519"))
	for _, text := range []string{"", "ssh-rsa keys go here", "# " + line, `command="unclosed ` + line, "@revoked", "@cert-authority host"} {
		if key, found, err := parseAuthorizedKey([]byte(text)); key != nil || found || err != nil {
			t.Errorf("%q: got %v, %v, %v", text, key, found, err)
		}
	}
}

func TestAuthorizedKeyErrors(t *testing.T) {
	k := sample(t, "Ed25519")
	line, blob := sshLineOf(t, k), sshPublicOf(t, k).Marshal()
	build := func(algorithm string, fields ...[]byte) string {
		return sshLine(algorithm, append(sshStrings([]byte(algorithm)), sshStrings(fields...)...))
	}
	modulus := []byte("\x00" + strings.Repeat("\xff", 256))
	for _, c := range []struct{ text, want string }{
		{line + "\n" + sshLineOf(t, otherSample(t, "Ed25519")), "two different"},
		{line + `\n` + sshLineOf(t, otherSample(t, "Ed25519")), "two different"},
		{"@revoked * " + line, "@revoked"},
		{"@revoked " + line, "@revoked"},
		{"host " + line + "\n\t@revoked * " + line, "@revoked"},
		{"host " + line + `\n@revoked * ` + line, "@revoked"},
		{"@REVOKED * " + line, "a marker other than"},
		{sshLine("rsa-sha2-256", blob), "type that its line names"},
		{build("ssh-dss-cert-v01@openssh.com", nil, blob), "DSA"},
		{build("sk-ssh-ed25519-cert-v01@openssh.com", nil, blob), "FIDO"},
		{build("ssh-xmss-cert-v01@openssh.com", nil, blob), "XMSS"},
		{line + "!", "base64"},
		{line[:50] + "\n" + line[50:], "truncated"},
		{sshLine("ssh-rsa", blob), "type that its line names"},
		{sshLine("ssh-ed25519", append(blob, 0)), "after its last field"},
		{build("ssh-ed25519", make([]byte, 31)), "invalid ssh-ed25519"},
		{build("ssh-ed25519-cert-v01@openssh.com", nil, blob[len(blob)-32:]), "truncated"},
		{build("ssh-rsa", []byte{1, 0, 0, 0, 3}, modulus), "exponent"},
		{build("ssh-rsa", []byte{3}, modulus[1:]), "negative"},
		{build("ssh-rsa", []byte{3}, modulus[:65]), "invalid ssh-rsa"},
		{build("ecdsa-sha2-nistp256", []byte("nistp384"), nil), "another curve"},
		{build("ecdsa-sha2-nistp256", []byte("nistp256"), []byte{0}), "invalid ecdsa"},
		{build("ecdsa-sha2-nistp256", []byte("nistp256"), append([]byte{4}, make([]byte, 64)...)), "invalid ecdsa"},
		{build("ssh-dss"), "DSA"},
		{build("ssh-ed448"), "Ed448"},
		{build("ssh-xmss@openssh.com"), "XMSS"},
		{build("sk-ecdsa-sha2-nistp256@openssh.com"), "FIDO"},
	} {
		key, err := ParsePublicKey([]byte(c.text))
		errorSays(t, err, c.want)
		if key != nil {
			t.Errorf("%q: a key came with the error", c.text)
		}
	}
	for n := len("ssh-ed25519 AAAA"); n < len(line); n++ {
		_, err := ParsePublicKey([]byte(line[:n]))
		errorSays(t, err, "truncated")
	}
}

func FuzzAuthorizedKey(f *testing.F) {
	for _, name := range sshSampleNames {
		f.Add([]byte("# keys\ncommand=\"a \\\" b\" " + sshLineOf(f, sample(f, name)) + " c\n"))
		f.Add([]byte(inRFC4716("Comment: \"a \\\nb\"\n", sshPublicOf(f, sample(f, name)).Marshal())))
		f.Add([]byte("@cert-authority * " + sshLineOf(f, sample(f, name))))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		key, found, err := parseAuthorizedKey(text)
		if err != nil {
			errorSays(t, err, "")
		}
		if found != (key != nil || err != nil) || key != nil && err != nil {
			t.Errorf("got %v, %v, %v", key, found, err)
		}
	})
}

// Where x/crypto accepts a key too, it is the same key.
func FuzzSSHPublic(f *testing.F) {
	for _, name := range sshSampleNames {
		f.Add(sshPublicOf(f, sample(f, name)).Marshal())
	}
	f.Fuzz(func(t *testing.T, blob []byte) {
		key, err := parseSSHPublic(blob)
		if err != nil {
			errorSays(t, err, "")
		} else if want, err := ssh.ParsePublicKey(blob); err == nil {
			sameSSHKey(t, key, want)
		}
	})
}
