//! What the `ads` crate can do beyond the contract, as one line of JSON. Usage: tour TCP_PORT UDP_PORT

use ads::client::{AddNotifRequest, DelNotifRequest, ReadRequest, WriteReadRequest, WriteRequest};
use ads::notif::{Attributes, TransmissionMode};
use ads::{index, udp, AmsAddr, AmsNetId, Client, Source, Timeouts};
use serde_json::json;
use std::{env, error::Error, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let ports: Vec<u16> = env::args().skip(1).map(|port| port.parse().unwrap()).collect();
    let (tcp, discovery) = (("127.0.0.1", ports[0]), ("127.0.0.1", ports[1]));
    let (own_id, timeouts) = (AmsNetId::new(10, 0, 0, 5, 1, 1), Timeouts::new(Duration::from_secs(8)));
    let info = udp::get_info(discovery)?;
    let plc = AmsAddr::new(info.netid, 851);
    let remote = || Client::new(tcp, timeouts, Source::Addr(AmsAddr::new(own_id, 58913)));
    let without_route = remote()?.device(plc).get_info().is_ok();
    let add_route = |password| udp::add_route(discovery, own_id, "127.0.0.1", None, None, Some(password), false);
    let routes_added = [add_route("wrong").is_ok(), add_route("1").is_ok()];
    let with_route = remote()?.device(plc).get_info()?.name;

    let client = Client::new(tcp, timeouts, Source::Request)?;
    let device = client.device(AmsAddr::new(AmsNetId::local(), 851));
    let (symbols, types) = ads::symbol::get_symbol_info(device)?;
    let fields: Vec<_> = types["ST_Machine"].fields.iter().map(|field| (&field.name, field.offset)).collect();

    device.write_multi(&mut [WriteRequest::new(index::PLC_RW_M, 0, &[1, 2])])?;
    let (mut written, mut missing, mut by_name) = ([0; 2], [0; 2], [0; 8]);
    let mut reads = [ReadRequest::new(index::PLC_RW_M, 9999, &mut missing), ReadRequest::new(index::PLC_RW_M, 0, &mut written)];
    device.read_multi(&mut reads)?;
    let mut lookups = [WriteReadRequest::new(index::GET_SYMVAL_BYNAME, 0, b"GVL.iTest", &mut by_name)];
    device.write_read_multi(&mut lookups)?;

    let attributes = Attributes::new(2, TransmissionMode::ServerOnChange, Duration::ZERO, Duration::from_millis(10));
    let mut additions = [AddNotifRequest::new(index::PLC_RW_M, 0, &attributes)];
    device.add_notification_multi(&mut additions)?;
    let notification = client.get_notification_channel().recv_timeout(Duration::from_secs(8))?;
    let mut deletions = [DelNotifRequest::new(additions[0].handle()?)];
    device.delete_notification_multi(&mut deletions)?;
    deletions[0].ensure()?;

    let report = json!({
        "identity": [json!(info.hostname), json!(info.netid.to_string()), json!(info.twincat_version)],
        "routes": [json!(without_route), json!(routes_added), json!(with_route)],
        "motor": symbols.iter().find(|symbol| symbol.name == "GVL.fbMotor").map(|symbol| (&symbol.typ, symbol.size)),
        "fields": fields,
        "sums": [reads[0].data().ok(), reads[1].data().ok(), lookups[0].data().ok()],
        "sample": notification.samples().next().map(|sample| sample.data),
    });
    println!("{report}");
    Ok(())
}
