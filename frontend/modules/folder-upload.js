// A chosen folder is sent as one ZIP archive, since a form sends neither its files' paths nor thousands of files.
const MOST_FILES = 50_000;
const MOST_BYTES = 1e9;
const NAMES_ARE_UTF8 = 0x800;
const VERSION = 20;
const JANUARY_1980 = 0x21;
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

async function crc32(blob) {
  let crc = -1;
  const reader = blob.stream().getReader();
  for (let chunk; (chunk = (await reader.read()).value); ) {
    for (let index = 0; index < chunk.length; index++) crc = CRC_TABLE[(crc ^ chunk[index]) & 0xff] ^ (crc >>> 8);
  }
  return ~crc;
}

// A record is a row of 16-bit words, and a long number is two of them.
const words = (values) => Uint8Array.from(values.flat().flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]));
const long = (value) => [value & 0xffff, value >>> 16];

/** Of a hidden file or folder, such as .git, only the name is sent. */
function membersOf(files) {
  return new Map(
    files.map((file) => {
      const parts = file.webkitRelativePath.split("/").slice(1);
      const hidden = parts.findIndex((part) => part.startsWith("."));
      return hidden < 0 ? [parts.join("/"), file] : [parts.slice(0, hidden + 1).join("/"), new Blob()];
    }),
  );
}

async function archive(members) {
  const contents = [];
  const listing = [];
  let offset = 0;
  for (const [path, blob] of members) {
    const name = new TextEncoder().encode(path);
    const crc = await crc32(blob).catch(() => Promise.reject(new Error(`“${path}” cannot be read.`)));
    const described = [VERSION, NAMES_ARE_UTF8, 0, 0, JANUARY_1980, long(crc), long(blob.size), long(blob.size), name.length, 0];
    const header = words([long(0x04034b50), ...described]);
    contents.push(header, name, blob);
    listing.push(words([long(0x02014b50), VERSION, ...described, 0, 0, 0, long(0), long(offset)]), name);
    offset += header.length + name.length + blob.size;
  }
  const listed = listing.reduce((sum, part) => sum + part.length, 0);
  return [...contents, ...listing, words([long(0x06054b50), 0, 0, members.size, members.size, long(listed), long(offset), 0])];
}

async function packed(files) {
  const members = membersOf(files);
  if (!members.size) throw new Error("This folder is empty.");
  if (members.size > MOST_FILES || [...members.values()].reduce((sum, blob) => sum + blob.size, 0) > MOST_BYTES) {
    throw new Error("A browser can send a folder of up to 1 GB and 50,000 files. Give this one to “threepass add” in a terminal.");
  }
  return new File(await archive(members), files[0].webkitRelativePath.split("/")[0]);
}

export default function (form) {
  const input = form.querySelector("[webkitdirectory]");
  const working = form.querySelector("[role=status]");
  const problem = form.querySelector("[role=alert]");
  input.addEventListener("change", async (event) => {
    event.stopPropagation();
    working.hidden = false;
    problem.hidden = true;
    try {
      const transfer = new DataTransfer();
      transfer.items.add(await packed([...input.files]));
      form.elements.file.files = transfer.files;
      form.requestSubmit();
    } catch (error) {
      Object.assign(problem, { textContent: error.message, hidden: false });
      working.hidden = true;
    }
    input.value = "";
  });
  addEventListener("pageshow", () => (working.hidden = true));
  input.closest("label").hidden = false;
}
