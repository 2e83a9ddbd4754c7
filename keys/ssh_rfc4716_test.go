package keys

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func inRFC4716(headers string, blob []byte) string {
	text := rfc4716Begin + "\n" + headers
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, blob), 64) {
		text += string(line) + "\n"
	}
	return text + rfc4716End + "\n"
}

// resavedSSH returns text as editors and configuration files change it.
func resavedSSH(text string) map[string]string {
	return map[string]string{
		"as it is": text,
		"BOM":      "\ufeff" + text,
		"CRLF":     strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(text, "\n", "\r"),
		"indented": "key: |\n  " + strings.ReplaceAll(text, "\n", " \n  "),
		"UTF-16":   string(inUTF16(text, binary.LittleEndian)),
		"JSON":     strconv.Quote(strings.ReplaceAll(text, "\n", "\r\n")),
	}
}

func TestRFC4716(t *testing.T) {
	decoy := sshLineOf(t, otherSample(t, "Ed25519"))
	for _, name := range sshSampleNames {
		k, dir := sample(t, name), t.TempDir()
		blob := sshPublicOf(t, k).Marshal()
		saveFile(t, dir, "key.pub", []byte(sshLineOf(t, k)))
		for _, text := range []string{
			string(runTool(t, dir, "ssh-keygen", "-e", "-f", "key.pub")),
			inRFC4716("", blob),
			inRFC4716("Subject: DOMAIN\\name\nComment: \"one \\\ntwo \\\nAAAA\"\nx-key: "+decoy+"\n", blob),
		} {
			for how, saved := range resavedSSH(text) {
				if got, err := ParsePublicKey([]byte(saved)); err != nil || !k.pub.Equal(got) {
					t.Errorf("%s, %s: got %v from %q", name, how, err, saved)
				}
			}
		}
	}
}

func TestRFC4716Errors(t *testing.T) {
	k, other := sample(t, "Ed25519"), otherSample(t, "Ed25519")
	blob := sshPublicOf(t, k).Marshal()
	text, second := inRFC4716("Comment: c\n", blob), inRFC4716("", sshPublicOf(t, other).Marshal())
	refuses := func(text, want string) {
		t.Helper()
		_, _, err := parseAuthorizedKey([]byte(text))
		errorSays(t, err, want)
	}
	refuses(text+second, "two different")
	refuses(text+sshLineOf(t, other), "two different")
	refuses(strconv.Quote(text+second), "several")
	refuses(inRFC4716("", nil), "holds no public key")
	refuses(inRFC4716("", stdPKCS8(t, k)), "holds no public key")
	refuses(inRFC4716("Comment: one\ntwo\n", blob), "damaged header")
	refuses(inRFC4716("", blob[:30]), "truncated")
	refuses(inRFC4716("", sshStrings([]byte("ssh-dss"))), "DSA")
	for n := len(rfc4716Begin); n < len(text)-1; n++ {
		refuses(text[:n], "truncated")
	}
}
