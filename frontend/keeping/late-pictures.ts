// A clip that waited in the outbox can be sent from any page, which may have asked for its picture too early.
document.addEventListener("attachment:stored", (event) => {
  const { address } = (event as CustomEvent<{ address: string }>).detail;
  for (const picture of document.images) if (picture.getAttribute("src") === address) picture.src = address;
});
