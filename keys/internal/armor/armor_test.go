package armor

import (
	"bytes"
	"encoding/pem"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// decodeAll returns the bytes of every block in a file.
func decodeAll(data []byte) ([][]byte, error) {
	blocks, err := Blocks(Text(data))
	if err != nil {
		return nil, err
	}
	bodies := make([][]byte, len(blocks))
	for i, block := range blocks {
		if bodies[i], err = block.Decode(); err != nil {
			return nil, err
		}
	}
	return bodies, nil
}

func TestAlphabet(t *testing.T) {
	for c := range 256 {
		want := strings.IndexByte(alphabet, byte(c))
		v, ok := digitValue(byte(c))
		if (ok == 1) != (want >= 0) || ok == 1 && (int(v) != want || digitFor(v) != byte(c)) {
			t.Errorf("digitValue(%#x) = %d, %d; want %d", c, v, ok, want)
		}
	}
}

// What classify reveals must not tell one digit from another.
func TestDigitsAreOneClass(t *testing.T) {
	if got := string(classify([]byte(alphabet))); got != strings.Repeat("A", 64) {
		t.Errorf("the classes of the alphabet are %q", got)
	}
}

func TestAgreesWithEncodingPEM(t *testing.T) {
	rand := testutil.NewRand(t)
	for _, n := range testutil.Lengths(200)[1:] {
		body := rand.Bytes(n)
		want := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: body})
		if got := Encode("PRIVATE KEY", body); !bytes.Equal(got, want) {
			t.Fatalf("%d bytes: wrote\n%s\nwant\n%s", n, got, want)
		}
		if got, err := decodeAll(want); err != nil || len(got) != 1 || !bytes.Equal(got[0], body) {
			t.Fatalf("%d bytes: read %x, %v; want %x", n, got, err, body)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	const first, last = "-----BEGIN K-----\r\n", "-----END K-----\r\n"
	for _, c := range [][2]string{
		{first + "c2Vj\n", "K block on line 1 has no END"},
		{"\r\r" + first + "c2Vj\n" + first + "c2Vj\n" + last, "K block on line 3 has no END"},
		{"c2Vj\n" + last, "END boundary on line 2 has no BEGIN"},
		{first + "c2Vj\n-----END L-----\n", "line 3 is truncated, or is not that of the K block"},
		{"-----BEGIN K c2Vj" + last, "BEGIN boundary on line 1"},
		{first + last, "is empty"},
		{first + "c2Vj\r\nc2*j\n" + last, "not base64 on line 3"},
		{first + "c2Vj\nA: b\nc2Vj\n" + last, "not base64 on line 3"},
		{first + "c2V=\nc2Vj\n" + last, "after its base64 padding, on line 3"},
		{first + "c2Vjc\n" + last, "truncated"},
		{first + "c2Vjc===\n" + last, "stray"},
	} {
		_, err := decodeAll([]byte(c[0]))
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "c2V") {
			t.Errorf("%q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestWideCharacterIsNoDigit(t *testing.T) {
	if got := string(Text([]byte("\xff\xfeA\x00A\x01"))); got != "A?" {
		t.Errorf("got %q, want A?", got)
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add(Encode("K", []byte("a key")))
	f.Add([]byte("# c\n -----BEGIN K-----\nA: b\n\nc2Vj\\n-----END K----------BEGIN L-----QQ==-----END L-----"))
	f.Add([]byte("\xfe\xff\x00-\x00-\x00-\x00-\x00-\x00"))
	f.Add([]byte("see -----begin private key----- and\n-----BEGIN Other-----\nDEK-Info: DES-CBC,00\nMIIB\n-----END K-----"))
	f.Add([]byte(`"c2Vj\ncmV0QQ=="`))
	f.Fuzz(func(t *testing.T, data []byte) {
		blocks, _ := Blocks(data)
		for _, block := range blocks {
			if _, rest, err := block.CutDEKInfo(); err == nil {
				rest.Decode()
			}
		}
		if got := DecodeBare(appendBase64(nil, data)); !bytes.Equal(got, data) {
			t.Fatalf("%x came back from bare base64 as %x", data, got)
		}
		DecodeBare(data)
		bodies, _ := decodeAll(data)
		if len(data) > 0 {
			bodies = append(bodies, data)
		}
		for _, body := range bodies {
			text := Encode("K", body)
			if peer, _ := pem.Decode(text); peer == nil || !bytes.Equal(peer.Bytes, body) {
				t.Fatalf("encoding/pem misreads %q", text)
			}
			if again, err := decodeAll(text); err != nil || len(again) != 1 || !bytes.Equal(again[0], body) {
				t.Fatalf("%x came back as %x, %v", body, again, err)
			}
		}
	})
}

func TestFields(t *testing.T) {
	for line, want := range map[string][]string{
		"":                 nil,
		" \t":              nil,
		"\ta  b\u00a0c ":   {"a", "b", "c"},
		`"a b" c`:          {`"a b"`, "c"},
		`a="b c",d="" e`:   {`a="b c",d=""`, "e"},
		`a="b \" c" d`:     {`a="b \" c"`, "d"},
		`a="b\\" c" d`:     {`a="b\\" c"`, "d"}, // as in sshd, a backslash escapes only a quote
		`a\" b`:            {`a\"`, "b"},
		`a "b c`:           {"a", `"b c`},
		`a="b\n" c\r\nd\n`: {`a="b\n"`, "c", "d"},
	} {
		var got []string
		for _, field := range Fields([]byte(line)) {
			got = append(got, string(field))
		}
		if !slices.Equal(got, want) {
			t.Errorf("Fields(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestLabelsRevealNoDigits(t *testing.T) {
	for _, text := range []string{
		"-----BEGIN PRIVATE KEY MC4CAQc2Vj-----\n-----END PRIVATE KEY-----\n",
		"-----BEGIN PRIVATE KEY-----\nMC4CAQc2Vj\n-----END c2Vj-----\n",
		"-----begin c2Vj-----\nMC4CAQc2Vj\n-----end c2Vj-----\n",
	} {
		for _, b := range findBoundaries([]byte(text), classify([]byte(text))) {
			if b.label != "" && b.label != "PRIVATE KEY" {
				t.Errorf("%q: revealed %q", text, b.label)
			}
		}
	}
}

func TestDEKInfo(t *testing.T) {
	const aes, des = "AES-128-CBC,00112233445566778899AABBCCDDEEFF", "DES-EDE3-CBC,0011223344556677"
	body := bytes.Repeat([]byte{0}, 48) // Its digits are hexadecimal too.
	for _, want := range []string{aes, des} {
		header := "Proc-Type: 4,ENCRYPTED\nDEK-Info: " + want + "\n\n"
		written := strings.Replace(string(Encode("K", body)), "\n", "\n"+header, 1)
		texts := []string{
			strings.Replace(written, header, strings.ToLower(header), 1),
			strings.Replace(written, header, "DEK-Info:"+want+"\nComment: a key\n", 1),
			strings.ReplaceAll(written, ",", " ,\t"),
		}
		for _, lineEnd := range []string{"\n", "\r\n", "\r", " \n\t", " ", `\n`, `\r\n`, ""} {
			texts = append(texts, strings.ReplaceAll(written, "\n", lineEnd))
		}
		for _, text := range texts {
			blocks, err := Blocks([]byte(text))
			if err != nil || len(blocks) != 1 {
				t.Fatalf("%q: %d blocks, %v", text, len(blocks), err)
			}
			value, rest, err := blocks[0].CutDEKInfo()
			if got, _ := rest.Decode(); err != nil || value != want || !bytes.Equal(got, body) {
				t.Errorf("%q: got %q, %x, %v", text, value, got, err)
			}
		}
	}
}
