package testvectors

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLine bounds the memory that one record can take.
const maxLine = 16 << 20

// A file is a vector file that has been found but not opened.
type file struct {
	folder  fs.FS
	name    string // within folder
	label   string // for messages
	set     string
	builtin bool // a record that is skipped has failed
}

func outsideFiles(dir string) ([]file, error) {
	switch info, err := os.Stat(dir); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", dir, withoutPath(err))
	case !info.IsDir():
		return nil, fmt.Errorf("%s: not a directory; name the one that holds the vector files", dir)
	}
	return listFiles(os.DirFS(dir), dir)
}

// listFiles returns a folder's vector files, in order of name. It ignores
// hidden files, such as the ._NAME twins that macOS leaves in archives.
func listFiles(folder fs.FS, label string) ([]file, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, withoutPath(err))
	}
	var files []file
	for _, entry := range entries {
		name := entry.Name()
		set, ok := strings.CutSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".jsonl")
		if ok && !strings.HasPrefix(name, ".") {
			files = append(files, file{folder: folder, name: name, label: filepath.Join(label, name), set: set})
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: no vector files (NAME.jsonl or NAME.jsonl.gz)", label)
	}
	return files, nil
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// eachLine calls visit on each line that is not blank, until one gives an
// error. Its errors start with the file's label and the line's number.
func (f file) eachLine(visit func(number int, line []byte) error) error {
	in, err := f.folder.Open(f.name)
	if err != nil {
		return fmt.Errorf("%s: %w", f.label, withoutPath(err))
	}
	defer in.Close()
	if number, err := scanLines(in, visit); err != nil {
		return fmt.Errorf("%s:%d: %w", f.label, number, err)
	}
	return nil
}

// scanLines reads text that is gzipped or not, whatever its file is called.
// With an error it returns the number of the line at fault.
func scanLines(in io.Reader, visit func(number int, line []byte) error) (int, error) {
	text := bufio.NewReader(in)
	if startsWith(text, "\x1f\x8b") {
		unzipped, err := gzip.NewReader(text)
		if err != nil {
			return 1, readError(err)
		}
		text = bufio.NewReader(unzipped)
	}
	if startsWith(text, "\xff\xfe") || startsWith(text, "\xfe\xff") {
		return 1, errors.New("the file is in UTF-16; save it as UTF-8")
	}
	empty := true
	for number := 1; ; number++ {
		line, err := readLine(text)
		if err != nil && err != io.EOF {
			return number, readError(err)
		}
		// Joining files leaves byte order marks on later lines too.
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			empty = false
			if err := visit(number, line); err != nil {
				return number, err
			}
		}
		if err == io.EOF && empty {
			return 1, errors.New("the file has no records")
		} else if err == io.EOF {
			return number, nil
		}
	}
}

// startsWith leaves a read error for the next read to meet again.
func startsWith(r *bufio.Reader, prefix string) bool {
	head, _ := r.Peek(len(prefix))
	return string(head) == prefix
}

func readLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for len(line) <= maxLine {
		part, err := r.ReadSlice('\n')
		if line = append(line, part...); err != bufio.ErrBufferFull {
			return line, err
		}
	}
	return nil, fmt.Errorf("the line is longer than %d MiB", maxLine>>20)
}

func readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is truncated")
	}
	return withoutPath(err)
}
