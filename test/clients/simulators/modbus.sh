debian mbpoll socat
pypi pymodbus==3.17.0 pyserial==3.5
