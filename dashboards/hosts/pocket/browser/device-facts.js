// What the browser says of its storage and of the home screen. Python decides what to make of it.

export function watchDevice(settings, updates, changed) {
  const store = navigator.storage;
  const answer = (asking, otherwise) => Promise.resolve(asking).then((value) => value ?? otherwise, () => otherwise);
  // Safari and Firefox refuse this folder in a private window. Chrome gives no sign.
  const isPrivate = store?.getDirectory?.().then(() => false, () => true);
  let installer = null;

  store?.persist?.().then((isGranted) => isGranted && changed(), () => {});
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installer = event;
    changed();
  });
  addEventListener("appinstalled", () => store?.persist?.().then(changed, () => {}));

  return {
    async facts() {
      const [room, is_persistent, is_private, has_update] = await Promise.all([
        answer(store?.estimate?.(), {}),
        answer(store?.persisted?.(), false),
        answer(isPrivate, false),
        answer(updates.waiting(), false),
      ]);
      return {
        ...settings.read(),
        languages: navigator.languages.join(),
        free_bytes: room.quota === undefined ? null : room.quota - room.usage,
        is_installed: matchMedia("(display-mode: standalone)").matches || navigator.standalone === true,
        can_install: Boolean(installer),
        is_persistent,
        is_private,
        has_update,
      };
    },
    async install() {
      const offer = installer;
      installer = null;
      await offer?.prompt();
      changed();
    },
  };
}

// Through the share sheet on a phone, or else as a download. Gives false if the person changed their mind.
export async function handOver(file) {
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      // Chrome shares only some types of file, and says so only now.
    }
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return true;
}
